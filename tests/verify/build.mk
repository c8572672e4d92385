# Puts woven classes and plain mutants through the JVM's verifier.
$(B)/tests/weave: $(B)/obj/tests/verify/weave.o $(CORE_OBJECTS)
	@mkdir -p $(@D)
	@$(CC) $^ $(CORE_LIBS) -o $@

-include $(B)/obj/tests/verify/weave.d
