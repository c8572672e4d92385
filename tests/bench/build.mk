# Benchmarks and the agreement check, on real libraries that are laid out outside the checkout.
CORPUS ?= $(TOOLS)/corpus
# They run one after another, since nothing is timed beside something else. A folder's rules may add a command.
BENCHMARKS += 'tests/bench/versus-javap $(CORPUS) pit all' 'tests/bench/versus-pit $(CORPUS) $(SUBJECTS) --also=defaults --also=all $(ARGS)'
BENCHMARKS += 'tests/bench/versus-pit $(CORPUS) codec validator dbutils beanutils collections math'
BENCHMARKS += 'tests/bench/shards $(CORPUS) text 4' tests/bench/merge 'MUTASTIC_TOOLS=$(TOOLS) tests/bench/scale'

.PHONY: bench agree
bench: all | $(B)/ready/test ## Time real libraries beside PIT; SUBJECTS=names picks them
	@for benchmark in $(BENCHMARKS) 'tests/bench/whole $(CORPUS)'; do MAKEFLAGS= sh -c "$$benchmark" || exit; done

agree: all | $(B)/ready/test ## Compare the fast path with --isolate on real libraries; ARGS=--operators=all for all
	@tests/bench/agree $(CORPUS) $(SUBJECTS) $(ARGS)

.PHONY: by-hand
by-hand: all | $(B)/ready/test ## Check on real libraries that a diff, written into the source, gives the mutant's verdict
	@tests/bench/by-hand $(CORPUS) $(ARGS)
