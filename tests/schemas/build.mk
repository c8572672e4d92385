# The public schema that mutation.json is checked against.
REPORT_SCHEMA := $(TOOLS)/schemas/mutation-testing-report-schema-3.9.0.json

e2e-inputs: $(REPORT_SCHEMA)

$(REPORT_SCHEMA): | $(B)/ready/test
	@command -v npm >/dev/null || .ci/setup npm
	@echo "Fetching mutation-testing-report-schema with npm"
	@mkdir -p $(@D) && cd $(@D) && archive=$$(npm pack --silent mutation-testing-report-schema@3.9.0) && \
	    tar -xzOf "$$archive" package/dist/src/mutation-testing-report-schema.json >$@ && rm "$$archive"
