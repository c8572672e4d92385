# The Java that the Maven and Gradle plugins share. javac alone builds them, which takes seconds.
BRIDGES := $(SHARE)/bridges
BRIDGE_LIBRARIES := $(TOOLS)/bridge-libraries-$(firstword $(shell cksum core/jvm/bridge/libraries.xml))
BRIDGE_CLASSES := $(B)/jvm/bridge

$(BRIDGE_LIBRARIES)/ready: | $(B)/ready/build
	@echo "Fetching the APIs of Maven and Gradle into $(@D)"
	@flock core/jvm/fetch-jars mvn -q -B -f core/jvm/bridge/libraries.xml -DoutputDirectory=$(@D)
	@touch $@

$(BRIDGE_CLASSES).done: $(shell find core/jvm/bridge -name '*.java') $(BRIDGE_LIBRARIES)/ready
	@rm -rf $(BRIDGE_CLASSES) && mkdir -p $(BRIDGE_CLASSES)
	@cd $(BRIDGE_CLASSES) && jar --extract --file $(abspath $(BRIDGE_LIBRARIES))/nanojson.jar com
	@$(JAVAC) -cp $(BRIDGE_CLASSES) -d $(BRIDGE_CLASSES) $(filter %.java,$^)
	@touch $@

# $(call compile_bridge,FOLDER): the rule's Java files, with the shared classes beside them.
define compile_bridge
@rm -rf $1 && cp -r $(BRIDGE_CLASSES) $1
@$(JAVAC) -Xlint:-path -proc:none -cp '$1:$(BRIDGE_LIBRARIES)/*' -d $1 $(filter %.java,$^)
endef
