# The Java that runs inside test JVMs.
SHARE := $(B)/share/mutastic
JAVAC := javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 --release 8 -Xlint:all,-options,-classfile -Werror

all: $(SHARE)/probe.jar

$(SHARE)/probe.jar: $(shell find core/jvm/probe -name '*.java') | $(B)/ready/build
	@rm -rf $(B)/jvm/probe && mkdir -p $(@D)
	@$(JAVAC) -d $(B)/jvm/probe $^
	@jar --create --no-compress --no-manifest --file $@ -C $(B)/jvm/probe .
