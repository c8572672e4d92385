# The annotations that users may put in their code, published as org.mutastic:mutastic-annotations.
ANNOTATIONS := $(B)/jvm/mutastic-annotations.jar

all: $(ANNOTATIONS)

$(ANNOTATIONS): $(shell find core/jvm/annotations -name '*.java') core/jvm/annotations/MANIFEST.MF | $(B)/ready/build
	@rm -rf $(B)/jvm/annotations && mkdir -p $(@D)
	@$(JAVAC) -d $(B)/jvm/annotations $(filter %.java,$^)
	@jar --create --manifest $(filter %.MF,$^) --file $@ -C $(B)/jvm/annotations .
