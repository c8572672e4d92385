# The JDKs that tests run on, beside the default, 25. Nothing here draws on a screen, so they need no other package.
e2e-inputs: $(foreach version,8 11 17 21,$(TOOLS)/jdk-$(version)/bin/javac)

$(TOOLS)/jdk-%/bin/javac:
	@command -v micromamba >/dev/null || { echo "The tests need JDK $*. Put micromamba on the PATH" \
	    "(https://mamba.readthedocs.io says how), or unpack that JDK so that $@ exists." >&2; false; }
	@echo "Installing JDK $* from conda-forge into $(TOOLS)/jdk-$*"
	@micromamba create -q -y --no-deps -p $(TOOLS)/jdk-$* -c conda-forge openjdk=$*
