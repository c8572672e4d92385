# The build tools that the tests of the bridges drive. Maven is one of the build's own packages.
GRADLES := $(foreach version,8.11.1 9.3.1,$(TOOLS)/gradle-$(version)/bin/gradle)

e2e-inputs: $(GRADLES) $(ARCHIVE) $(PUBLISHED)

$(TOOLS)/gradle-%/bin/gradle:
	@$(call need_micromamba,Gradle $*)
	@echo "Installing Gradle $* from conda-forge into $(TOOLS)/gradle-$*"
	@micromamba create -q -y --no-deps -p $(TOOLS)/gradle-$* -c conda-forge gradle=$*

bench: $(GRADLES) $(PUBLISHED)
BENCHMARKS += 'MUTASTIC_TOOLS=$(TOOLS) tests/bench/bridges $(CORPUS)'
BENCHMARKS += 'MUTASTIC_TOOLS=$(TOOLS) tests/bench/bridges $(CORPUS) --subject=five --operators=defaults'
BENCHMARKS += 'MUTASTIC_TOOLS=$(TOOLS) tests/bench/reuse $(CORPUS)'
