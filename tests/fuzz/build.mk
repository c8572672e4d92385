# libFuzzer targets for the readers that we wrote. Each fuzz_NAME.c is one, and starts from seeds/NAME.
FUZZ_PACKAGES := clang-22 libclang-rt-22-dev
FUZZ := $(B)/fuzz
FUZZ_SOURCES := $(wildcard tests/fuzz/fuzz_*.c)
FUZZERS := $(FUZZ_SOURCES:tests/fuzz/fuzz_%.c=%)
FUZZ_FLAGS := -O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all -DMT_SANITIZE
FUZZED_OBJECTS := $(patsubst %.c,$(FUZZ)/obj/%.o,core/src/config/job_file.c core/src/run/wire.c core/src/reuse/inventory.c \
    $(filter core/src/base/% core/src/classfile/% core/src/mutants/%,$(CORE_SOURCES)))

READERS ?= $(FUZZERS)
FUZZ_SECONDS ?= 600

.PHONY: fuzz test-fuzz
fuzz: $(READERS:%=$(FUZZ)/%.long) ## Fuzz the readers for FUZZ_SECONDS each; READERS picks among class, jar, job and wire
test: test-fuzz
test-fuzz: $(FUZZERS:%=$(FUZZ)/%.short)

# $(call run_fuzzer,CORPUS,OPTIONS): a finding is saved beside the fuzzer, which runs it again when given its path.
define run_fuzzer
@mkdir -p $1
@$< $2 -timeout=20 -rss_limit_mb=2048 -artifact_prefix=$<- $1 $(FUZZ)/seeds/$* 2>$<.log || { tail -n 60 $<.log; false; }
@echo "fuzz $*: $$(tail -n 1 $<.log)"
endef

# No such files are made, so these always run.
$(FUZZ)/%.long: $(FUZZ)/% $(FUZZ)/seeds/ready
	$(call run_fuzzer,$(FUZZ)/corpus/$*,-max_total_time=$(FUZZ_SECONDS))
$(FUZZ)/%.short: $(FUZZ)/% $(FUZZ)/seeds/ready
	@rm -rf $(FUZZ)/short/$*
	$(call run_fuzzer,$(FUZZ)/short/$*,-seed=1 -runs=2000)

$(B)/ready/fuzz: | $(B)/ready/test
	@.ci/setup $(FUZZ_PACKAGES)
	@touch $@

$(FUZZ)/obj/%.o: %.c | $(B)/ready/fuzz
	@mkdir -p $(@D)
	@clang-22 $(C_DIALECT) $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link -MMD -MP -c $< -o $@

# stb_ds's hash shifts bytes into an int's sign bit, which gcc and clang define.
$(FUZZ)/obj/core/src/base/containers.o: FUZZ_FLAGS += -fno-sanitize=shift-base

$(FUZZ)/core.a: $(FUZZED_OBJECTS)
	@rm -f $@ && $(AR) qcs $@ $^

$(FUZZERS:%=$(FUZZ)/%): $(FUZZ)/%: $(FUZZ)/obj/tests/fuzz/fuzz_%.o $(FUZZ)/core.a | $(GRAMMAR_OBJECTS)
	@clang-22 $(FUZZ_FLAGS) -fsanitize=fuzzer $^ $(CORE_LIBS) -o $@

$(FUZZ)/seeds/ready: tests/fuzz/make-seeds docs/job.md | $(B)/ready/fuzz
	@rm -rf $(@D) && tests/fuzz/make-seeds $(@D) && touch $@

-include $(FUZZED_OBJECTS:.o=.d) $(FUZZ_SOURCES:%.c=$(FUZZ)/obj/%.d)
