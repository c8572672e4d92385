# `make help` lists the targets. Each folder's build.mk holds its own rules.
VERSION := 0.1.0
B := build
MAKEFLAGS += --no-builtin-rules --no-print-directory -j$(shell getconf _NPROCESSORS_ONLN)
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all

# Tools that are large, or that do not change with the checkout, are kept outside it.
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/mutastic-tools

# What `make dist` packs: STAGE is the installed tree, and STAGED the stamp that says it is complete.
PLATFORM := linux-$(shell uname -m)
DIST := $(B)/dist
STAGE := $(B)/stage/mutastic-$(VERSION)-$(PLATFORM)
STAGED := $(B)/stage/complete

include core/build.mk core/jvm/build.mk core/jvm/annotations/build.mk core/jvm/bridge/build.mk
include core/src/source/build.mk core/src/report/viewer/build.mk
include $(wildcard maven-bridge/build.mk gradle-bridge/build.mk bazel-rules/build.mk core/package/build.mk)
include tests/build.mk docs/example/build.mk

.PHONY: all clean help
all: ## Build the command and the library into build/

clean: ## Remove build/
	rm -rf $(B)

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1\t\2/p' $(MAKEFILE_LIST) | expand -t 14
