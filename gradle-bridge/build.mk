# One jar is the plugin, and what the init script of `mutastic run DIR` loads.
GRADLE_PLUGIN := $(BRIDGES)/gradle.jar

all: $(GRADLE_PLUGIN) $(BRIDGES)/ask.gradle

$(GRADLE_PLUGIN): $(shell find gradle-bridge/src gradle-bridge/plugin -type f) $(BRIDGE_CLASSES).done
	$(call compile_bridge,$(B)/jvm/gradle)
	@mkdir -p $(@D) && jar --create --file $@ -C $(B)/jvm/gradle . -C gradle-bridge/plugin META-INF/gradle-plugins

$(BRIDGES)/ask.gradle: gradle-bridge/ask.gradle
	@install -D -m 644 $< $@
