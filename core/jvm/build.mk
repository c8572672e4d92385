# The Java that runs inside test JVMs, and the JUnit Platform launchers that are shipped with it.
SHARE := $(B)/share/mutastic
# Java 8, since these classes run on whichever JDK the user's tests or build run on.
JAVAC := javac -J-XX:TieredStopAtLevel=1 --release 8 -Xlint:all,-options,-classfile -Werror

# The newest of each minor version: a launcher only works with an engine of its own.
LAUNCHER_VERSIONS := 1.0.3 1.1.1 1.2.0 1.3.2 1.4.2 1.5.2 1.6.3 1.7.2 1.8.2 1.9.3 1.10.5 1.11.4 1.12.2 1.13.4 1.14.5 \
    6.0.3 6.1.3
# The worker is compiled against these, and runs with whichever versions the user has.
WORKER_APIS := org.junit.platform:junit-platform-launcher:1.9.3 org.junit.platform:junit-platform-engine:1.9.3 \
    org.junit.platform:junit-platform-commons:1.9.3 org.junit.jupiter:junit-jupiter-api:5.9.3 \
    org.apiguardian:apiguardian-api:1.1.2 org.opentest4j:opentest4j:1.2.0 junit:junit:4.13.2 org.testng:testng:7.5.1
WORKER_JARS := $(B)/jvm/jars

all: $(SHARE)/probe.jar $(SHARE)/worker.jar

$(WORKER_JARS)/ready: core/jvm/build.mk core/jvm/fetch-jars | $(B)/ready/build
	@echo "Fetching the test frameworks' jars with Maven"
	@rm -rf $(@D) $(SHARE)/launchers && mkdir -p $(SHARE)/launchers
	@core/jvm/fetch-jars $(@D) $(WORKER_APIS) $(LAUNCHER_VERSIONS:%=org.junit.platform:junit-platform-launcher:%)
	@$(foreach version,$(LAUNCHER_VERSIONS),cp $(@D)/junit-platform-launcher-$(version).jar \
	    $(SHARE)/launchers/junit-platform-launcher-$(basename $(version)).jar &&) touch $@

$(SHARE)/probe.jar: $(shell find core/jvm/probe -name '*.java') | $(B)/ready/build
	@rm -rf $(B)/jvm/probe && mkdir -p $(@D)
	@$(JAVAC) -d $(B)/jvm/probe $^
	@jar --create --no-compress --manifest core/jvm/probe/MANIFEST.MF --file $@ -C $(B)/jvm/probe .

jar_of = $(WORKER_JARS)/$(word 2,$(subst :, ,$(1)))-$(word 3,$(subst :, ,$(1))).jar
WORKER_CLASS_PATH := $(SHARE)/probe.jar$(subst $() ,,$(foreach api,$(WORKER_APIS),:$(call jar_of,$(api))))

$(SHARE)/worker.jar: $(shell find core/jvm/worker -name '*.java') $(SHARE)/probe.jar $(WORKER_JARS)/ready
	@rm -rf $(B)/jvm/worker
	@$(JAVAC) -cp $(WORKER_CLASS_PATH) -d $(B)/jvm/worker $(filter %.java,$^)
	@jar --create --no-compress --no-manifest --file $@ -C $(B)/jvm/worker .
