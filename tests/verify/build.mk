# Puts woven classes and plain mutants through the JVM's verifier.
$(B)/tests/weave: $(B)/obj/tests/verify/weave.o $(CORE_OBJECTS)
	@mkdir -p $(@D)
	@$(CC) $^ $(CORE_LIBS) -o $@

-include $(B)/obj/tests/verify/weave.d

.PHONY: verify
verify: $(B)/tests/weave ## Weave CLASSES (directories, jars or `jdk`) and put the result through the JVM's verifier
	@tests/verify/verify $(or $(CLASSES),jdk)

$(B)/tests/java/Behaviour.class: tests/verify/Behaviour.java tests/verify/Load.java $(SHARE)/probe.jar
	@javac -J-XX:TieredStopAtLevel=1 -Xlint:all -Werror -cp $(SHARE)/probe.jar -d $(@D) $(filter %.java,$^)

$(B)/tests/samples/Samples.class: tests/fixtures/operators/java/Samples.java | $(B)/ready/build
	@javac -J-XX:TieredStopAtLevel=1 -g -d $(@D) $^

e2e-inputs: $(B)/tests/weave $(B)/tests/java/Behaviour.class
unit-inputs: $(B)/tests/samples/Samples.class
