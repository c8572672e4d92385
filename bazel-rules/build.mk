# The Bazel module rules_mutastic, with the core inside it.
BAZEL_RULES := $(DIST)/rules_mutastic.tar.gz

dist: $(BAZEL_RULES)

$(BAZEL_RULES): $(STAGED) bazel-rules/pack $(shell find bazel-rules/module)
	@mkdir -p $(@D)
	@bazel-rules/pack $(STAGE) $(B)/bazel/rules_mutastic $(VERSION) $(PLATFORM)
	@tar --create --gzip --file $@ --owner=0 --group=0 --sort=name -C $(B)/bazel rules_mutastic
