# The packages for npm. docs/install.md describes them.
NPM_OUT ?= $(BUILD)/npm
NPM_CFLAGS ?= -O2
NPM_WORK := $(BUILD)/npm-work
NPM_TOOLS := $(NPM_WORK)/tools
NPM_PROGRAM := $(NPM_WORK)/objects/lookmeter
NPM_NATIVE := $(NPM_WORK)/lookmeter-linux-x64-$(VERSION).tgz
NPM_MAIN := $(NPM_WORK)/lookmeter-$(VERSION).tgz

.PHONY: npm npm-needs npm-native npm-main test-npm always

npm:
	@$(MAKE) npm-needs
	@$(MAKE) $(JOBS) npm-native npm-main
	@mkdir -p '$(NPM_OUT)'
	@cp $(NPM_MAIN) $(NPM_NATIVE) '$(NPM_OUT)'
	@echo 'Wrote $(notdir $(NPM_MAIN)) and $(notdir $(NPM_NATIVE)) into $(NPM_OUT)'

npm-needs:
	@scripts/npm/check-tools
	@scripts/install-deps npm wasm

npm-native: $(NPM_NATIVE)

npm-main: wasm
	@scripts/npm/pack-lookmeter $(BUILD)/wasm $(NPM_WORK)/lookmeter $(NPM_MAIN)

$(NPM_TOOLS)/.installed: scripts/npm/conda.txt scripts/npm/install-tools
	@rm -rf $(NPM_WORK)/objects
	@scripts/npm/install-tools $(@D)
	@touch $@

NPM_LIBS := -L$(NPM_TOOLS)/lib -Wl,--as-needed,-z,relro,-z,now,-rpath-link,$(NPM_TOOLS)/lib -lpng -lcjson -llcms2 \
	-ljpeg -lwebp -lwebpdemux -lutf8proc -ldeflate -lnettle -ldraco -lfreetype -lmeshoptimizer -lstdc++ -lm -ldl
NPM_COMPILER := $(NPM_TOOLS)/bin/x86_64-conda-linux-gnu
NPM_INCLUDES := $(addprefix -isystem $(NPM_TOOLS)/,include include/cjson include/freetype2)

$(NPM_PROGRAM): $(NPM_TOOLS)/.installed always
	@$(MAKE) -s --old-file=$(@D)/packages-found $@ BUILD=$(@D) CC=$(NPM_COMPILER)-gcc CXX=$(NPM_COMPILER)-g++ \
		AR=$(NPM_COMPILER)-ar CFLAGS='$(NPM_CFLAGS) -fstack-protector-strong' CXXFLAGS='$$(CFLAGS)' CPPFLAGS= LDFLAGS= \
		LM_CPPFLAGS='-D_GNU_SOURCE -DLM_BUNDLED -Isrc $(NPM_INCLUDES)' LM_LIBS='$(NPM_LIBS)'

$(NPM_NATIVE): $(NPM_PROGRAM) package.json LICENSE $(addprefix scripts/npm/,pack-linux-x64 add-build-id notices.txt)
	@scripts/npm/pack-linux-x64 $(NPM_PROGRAM) $(NPM_TOOLS) $(NPM_WORK)/linux-x64 $@

test-npm: node_modules/.installed
	@scripts/install-deps test browser
	@$(MAKE) npm
	NPM_OUT='$(NPM_OUT)' NPM_TOOLS=$(NPM_TOOLS) $(PYTHON) -m pytest -q -n auto --dist loadfile $(PYTEST_FLAGS) tests/package
