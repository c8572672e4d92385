# Real Bazel for the tests of the rules, and Starlark's linter.
TEST_PACKAGES += g++ junit4 unzip
BAZEL_RECIPE := tests/bazel/install $(shell find tests/bazel/standins -type f | sort)
BAZEL_READY := $(TOOLS)/bazel/ready-$(firstword $(shell cat $(BAZEL_RECIPE) | cksum))
BUILDIFIER := $(TOOLS)/buildifier-8.5.1/bin/buildifier
STARLARK_FILES := $(shell find bazel-rules tests/bazel tests/fixtures/bazel \
    -name '*.bzl' -o -name '*.bazel' -o -name WORKSPACE)

e2e-inputs bench: $(BAZEL_RULES) $(BAZEL_READY)
BENCHMARKS += 'tests/bench/bazel-rule $(CORPUS) $(TOOLS)/bazel/bin/bazel7'
BENCHMARKS += 'tests/bench/bazel-rule $(CORPUS) $(TOOLS)/bazel/bin/bazel7 --subject=five --operators=defaults'

$(BAZEL_READY): | $(B)/ready/test
	@$(call need_micromamba,Bazel)
	@echo "Installing Bazel 7, 8 and 9 from conda-forge into $(TOOLS)/bazel"
	@rm -f $(TOOLS)/bazel/ready-*
	@tests/bazel/install $(TOOLS)/bazel
	@touch $@

$(BUILDIFIER):
	@$(call need_micromamba,buildifier)
	@echo "Installing buildifier from conda-forge into $(TOOLS)/buildifier-8.5.1"
	@micromamba create -q -y -p $(TOOLS)/buildifier-8.5.1 -c conda-forge buildifier=8.5.1

lint: $(B)/lint/buildifier

$(B)/lint/buildifier: $(STARLARK_FILES) | $(B)/ready/lint $(BUILDIFIER)
	@$(BUILDIFIER) -mode=check -lint=warn $^ && touch $@
