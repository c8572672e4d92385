# The example, compiled with plain javac and described to mutastic by flags.
DEMO := $(B)/demo
DEMO_JARS := $(addprefix org.junit.jupiter:junit-jupiter-,api:6.1.3 engine:6.1.3) \
    $(addprefix org.junit.platform:junit-platform-,commons:6.1.3 engine:6.1.3) \
    org.apiguardian:apiguardian-api:1.1.2 org.opentest4j:opentest4j:1.3.0 org.jspecify:jspecify:1.0.0

.PHONY: demo
demo: all $(DEMO)/compiled ## Run mutastic on the small project in docs/example
	@cd docs/example && $(abspath $(B))/bin/mutastic run --threshold 60 --sources main --test-sources test \
	    --classes $(abspath $(DEMO))/classes --test-classes $(abspath $(DEMO))/test-classes \
	    --classpath '$(abspath $(DEMO))/lib/*' --out $(abspath $(DEMO))/mutastic

# After the other fetch, since two Mavens should not fill one repository at once.
$(DEMO)/lib/ready: docs/example/build.mk | $(WORKER_JARS)/ready
	@echo "Fetching JUnit with Maven"
	@rm -rf $(@D) && core/jvm/fetch-jars $(@D) $(DEMO_JARS) && touch $@

$(DEMO)/compiled: $(shell find docs/example -name '*.java') $(DEMO)/lib/ready
	@rm -rf $(DEMO)/classes $(DEMO)/test-classes
	@javac -g -d $(DEMO)/classes $(filter docs/example/main/%,$^)
	@javac -g -d $(DEMO)/test-classes -cp '$(DEMO)/classes:$(DEMO)/lib/*' $(filter docs/example/test/%,$^)
	@touch $@
