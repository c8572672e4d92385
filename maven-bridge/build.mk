# The same classes make the plugin, and the core extension with which `mutastic run DIR` asks a build.
MAVEN_CLASSES := $(B)/jvm/maven
MAVEN_PLUGIN := $(B)/jvm/mutastic-maven-plugin.jar

all: $(BRIDGES)/maven.jar

$(BRIDGES)/maven.jar: $(shell find maven-bridge/src maven-bridge/extension -type f) $(BRIDGE_CLASSES).done
	$(call compile_bridge,$(MAVEN_CLASSES))
	@mkdir -p $(@D) && jar --create --file $@ -C $(MAVEN_CLASSES) . -C maven-bridge/extension META-INF/sisu

$(MAVEN_PLUGIN): maven-bridge/plugin.xml $(BRIDGES)/maven.jar Makefile
	@mkdir -p $(MAVEN_CLASSES)-plugin/META-INF/maven
	@sed 's/@VERSION@/$(VERSION)/' $< >$(MAVEN_CLASSES)-plugin/META-INF/maven/plugin.xml
	@jar --create --file $@ -C $(MAVEN_CLASSES) . -C $(MAVEN_CLASSES)-plugin META-INF/maven
