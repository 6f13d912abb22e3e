# `make` builds build/lookmeter. docs/contributing.md lists the other targets.
BUILD ?= build
CFLAGS ?= -O2 -g
CXXFLAGS ?= $(CFLAGS)
# Debian's python3-* packages are for this interpreter, whichever comes first on the PATH.
PYTHON ?= /usr/bin/python3
PARITY ?= ../shared/parity/check
export CC CXX PYTHON
# Holds a Node of our own where the machine's is too old. scripts/install-node fills it.
NODE_FOLDER := $(abspath $(BUILD))/node
export PATH := $(NODE_FOLDER)/bin:$(PATH)

# Each of these comes from a package listed in scripts/install-deps.
PACKAGES := libpng libcjson cglm lcms2 libjpeg libwebp libwebpdemux libutf8proc libdeflate nettle draco freetype2
# Fused multiply-adds would make the last bit of a result depend on the processor.
LM_FLAGS := -Wall -Wextra -Wshadow -ffp-contract=off -pthread $(WERROR) $(SANITIZE)
LM_CFLAGS := -std=c11 -Wstrict-prototypes $(LM_FLAGS)
LM_CXXFLAGS := -std=c++17 $(LM_FLAGS)
LM_CPPFLAGS := -D_GNU_SOURCE -Isrc $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES) 2>/dev/null))
LM_LIBS := -Wl,--as-needed $(shell pkg-config --libs $(PACKAGES) 2>/dev/null) -lmeshoptimizer -lstdc++ -lm -ldl

SOURCES := $(sort $(shell find src -name '*.c' -o -name '*.cpp'))
GLSL := $(sort $(wildcard src/source/scene/draw/glsl/*.glsl))
ASSETS := $(sort $(wildcard src/core/report/assets/* src/cli/starter/*))
EMBEDDED := $(BUILD)/glsl.o $(BUILD)/assets.o
LIBRARY_OBJECTS := $(patsubst %,$(BUILD)/%.o,$(basename $(filter-out src/cli/main.c,$(SOURCES)))) $(EMBEDDED)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/unit/test_*.c)))
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))
SANITIZER_SUPPORT := $(if $(SANITIZE),$(BUILD)/tests/keep_libraries.o)

# Builds use every core unless -j says otherwise. Several goals still run one after another.
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))
ifeq ($(MAKELEVEL)$(MAKECMDGOALS),0)
MAKEFLAGS += -j$(shell nproc)
endif
MAKEFLAGS += --no-print-directory

.PHONY: all demo test test-programs test-sanitize test-sanitize-input test-browser test-docs fuzz fuzz-programs parity bench lint format print-cppflags clean
.PHONY: node bundles check-core
.DELETE_ON_ERROR:
.SECONDARY: $(UNIT_TESTS:=.o) $(TEST_SUPPORT) $(SANITIZER_SUPPORT)

all: $(BUILD)/lookmeter

# These install what they lack, then start a second make, which asks pkg-config afresh.
demo:
	@scripts/install-deps build run
	@$(MAKE) $(JOBS) all
	$(BUILD)/lookmeter render scenes/meadow.json --phase all --viewport all -o out/demo
	@echo "The pictures and report.json are in $(abspath out/demo)"

CLI_TESTS ?= tests/cli
test:
	@scripts/install-deps build run test
	@$(MAKE) $(JOBS) test-programs
	@failed=; for test in $(UNIT_TESTS); do echo "$$test"; $$test || failed="$$failed $$test"; done; \
	LOOKMETER=$(BUILD)/lookmeter $(PYTHON) -m pytest -q -n auto $(PYTEST_FLAGS) $(CLI_TESTS) || failed="$$failed tests/cli"; \
	[ -z "$$failed" ] || { echo "Failed:$$failed" >&2; exit 1; }

test-programs: all $(UNIT_TESTS)

check-core: $(filter $(BUILD)/src/core/%,$(LIBRARY_OBJECTS)) $(BUILD)/assets.o
	@scripts/check-core $^

# These test scripts and files, so a sanitizer has nothing to find in them.
ABOUT_THE_TREE := build includes install schemas
# A finding exits with 99, which no test can take for one of lookmeter's own statuses. The leak checker guesses
# where Mesa's thread-local storage lies, and now and then crashes on a wrong guess, so it is told not to.
test-sanitize: export ASAN_OPTIONS = exitcode=99:intercept_tls_get_addr=0
test-sanitize: export UBSAN_OPTIONS = exitcode=99:print_stacktrace=1
test-sanitize: export LSAN_OPTIONS = suppressions='$(CURDIR)/tests/mesa.supp':print_suppressions=0
# LLVM's optimiser takes a third of the time that Mesa needs for a new shader, and changes no pixel. `make test` keeps it.
test-sanitize test-browser: export GALLIVM_PERF = nopt
test-sanitize:
	@$(MAKE) test PYTEST_FLAGS='$(PYTEST_FLAGS) $(ABOUT_THE_TREE:%=--ignore tests/cli/test_%.py)' \
		BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g -fno-omit-frame-pointer' \
		SANITIZE='-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all'

# All of that takes a quarter of an hour, so CI sanitizes the unit tests and those that hand the program files to read.
ABOUT_INPUT := environments files_as_typed gltf gltf_errors goldens_kept image_files imports limits physical post \
	recording_input recording_overrides scene_as_typed scene_errors texture_files three three_limits
test-sanitize-input:
	@$(MAKE) test-sanitize CLI_TESTS='$(ABOUT_INPUT:%=tests/cli/test_%.py)'

FUZZ_TARGETS := $(patsubst tests/fuzz/fuzz_%.c,%,$(sort $(wildcard tests/fuzz/fuzz_*.c)))
FUZZ ?= $(FUZZ_TARGETS)
FUZZ_SECONDS ?= 60
FUZZ_WORK ?= $(BUILD)/fuzz/work
FUZZ_CC ?= clang
FUZZ_CXX ?= clang++

fuzz:
	$(foreach name,$(filter-out $(FUZZ_TARGETS),$(FUZZ)),$(error "$(name)" is none of: $(FUZZ_TARGETS)))
	@scripts/install-deps build run test fuzz
	@$(MAKE) $(JOBS) all
	@$(MAKE) $(JOBS) fuzz-programs BUILD=$(BUILD)/fuzz CC='$(FUZZ_CC)' CXX='$(FUZZ_CXX)' \
		CFLAGS='-O1 -g -fno-omit-frame-pointer' \
		SANITIZE='-fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow -fno-sanitize-recover=all'
	@$(PYTHON) tests/fuzz/run --program $(BUILD)/lookmeter --binaries $(BUILD)/fuzz --work $(FUZZ_WORK) \
		--seconds $(FUZZ_SECONDS) --flags='$(FUZZ_FLAGS)' $(FUZZ)

fuzz-programs: $(FUZZ:%=$(BUILD)/fuzz_%)

test-browser: node_modules/.installed
	@scripts/install-deps build run test browser
	@$(MAKE) $(JOBS) all
	LOOKMETER=$(BUILD)/lookmeter $(PYTHON) -m pytest -q -n auto --dist loadfile $(PYTEST_FLAGS) tests/browser

test-docs:
	@scripts/install-deps build run test
	@$(MAKE) $(JOBS) all
	LOOKMETER=$(BUILD)/lookmeter $(PYTHON) -m pytest -q -n auto $(PYTEST_FLAGS) tests/docs

node:
	@scripts/install-node '$(NODE_FOLDER)'

node_modules/.installed: package.json | node
	npm install --ignore-scripts
	@touch $@

# Users copy these into their projects, so each is one file, and is committed. scripts/NAME.* comes from
# src/js/NAME/main.js.
BUNDLES := capture.mjs record-page.js review.mjs three-export.js
BUNDLE_FOLDER ?= scripts

bundles: node_modules/.installed
	@for name in $(BUNDLES); do scripts/bundle $$name '$(BUNDLE_FOLDER)' || exit; done

parity:
	@[ -f $(PARITY) ] || { echo "$(PARITY) is not there, so nothing was compared with three.js" >&2; exit 1; }
	@scripts/install-deps build run test
	@$(MAKE) $(JOBS) all
	$(PYTHON) $(PARITY) $(BUILD)/lookmeter

bench: node_modules/.installed
	@scripts/install-deps build run test browser bench
	@$(MAKE) $(JOBS) all
	@$(PYTHON) -m bench --program $(BUILD)/lookmeter --parity $(dir $(PARITY)) $(BENCH)

lint: node_modules/.installed
	@scripts/install-deps build test lint
	scripts/lint

format:
	@scripts/install-deps lint
	scripts/lint --format

include install.mk
-include wasm.mk
include npm.mk

print-cppflags:
	@echo $(LM_CPPFLAGS)

clean:
	rm -rf $(BUILD)

$(BUILD)/packages-found: scripts/install-deps
	@scripts/install-deps --check build
	@mkdir -p $(@D)
	@touch $@

$(BUILD)/%.o: %.c | $(BUILD)/packages-found
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(LM_CPPFLAGS) $(CPPFLAGS) $(LM_CFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/%.o: %.cpp | $(BUILD)/packages-found
	@mkdir -p $(@D)
	@echo "CXX $<"
	@$(CXX) $(LM_CPPFLAGS) $(CPPFLAGS) $(LM_CXXFLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/glsl.c: scripts/embed-glsl $(GLSL)
	@mkdir -p $(@D)
	@scripts/embed-glsl $(GLSL) >$@

$(BUILD)/assets.c: scripts/embed-assets $(ASSETS)
	@mkdir -p $(@D)
	@scripts/embed-assets $(ASSETS) >$@

$(EMBEDDED): %.o: %.c src/source/scene/draw/glsl.h src/core/report/html.h | $(BUILD)/packages-found
	@$(CC) $(LM_CPPFLAGS) $(CPPFLAGS) $(LM_CFLAGS) $(CFLAGS) -c $< -o $@

$(BUILD)/liblookmeter.a: $(LIBRARY_OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/lookmeter: $(BUILD)/src/cli/main.o $(SANITIZER_SUPPORT) $(BUILD)/liblookmeter.a
	@echo "LINK $@"
	@$(CC) $(LM_CFLAGS) $(CFLAGS) $(LDFLAGS) $^ $(LM_LIBS) -o $@

$(BUILD)/tests/unit/test_%: $(BUILD)/tests/unit/test_%.o $(TEST_SUPPORT) $(SANITIZER_SUPPORT) $(BUILD)/liblookmeter.a
	@$(CC) $(LM_CFLAGS) $(CFLAGS) $(LDFLAGS) $^ $(LM_LIBS) -lcmocka -o $@

FUZZ_SUPPORT := $(filter-out tests/fuzz/fuzz_%,$(wildcard tests/fuzz/*.c))
FUZZ_WRAPS = $(shell sed -n 's/^WRAP.[^,]*, \([a-z_]*\).*/-Wl,--wrap=\1/p' $(FUZZ_SUPPORT))
.SECONDARY: $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/fuzz/*.c))
# The mutator's own branches say nothing of an input.
$(BUILD)/tests/fuzz/mutator.o: LM_CFLAGS += -fno-sanitize=fuzzer-no-link

$(BUILD)/fuzz_%: $(BUILD)/tests/fuzz/fuzz_%.o $(FUZZ_SUPPORT:%.c=$(BUILD)/%.o) $(BUILD)/liblookmeter.a
	@echo "LINK $@"
	@$(CXX) $(LM_CXXFLAGS) -fsanitize=fuzzer $(CXXFLAGS) $(LDFLAGS) $(FUZZ_WRAPS) $^ $(LM_LIBS) -o $@

-include $(shell find $(BUILD)/src $(BUILD)/tests -name '*.d' 2>/dev/null)
