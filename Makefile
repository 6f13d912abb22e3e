# `make` builds build/lookmeter. docs/contributing.md lists the other targets.
BUILD ?= build
CFLAGS ?= -O2 -g
PYTHON ?= /usr/bin/python3

PACKAGES := libpng libcjson cglm lcms2 libjpeg libwebp libwebpdemux libutf8proc libdeflate nettle
# Fused multiply-adds would make the last bit of a result depend on the processor.
LM_CFLAGS := -std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -ffp-contract=off -pthread $(WERROR) $(SANITIZE)
LM_CPPFLAGS := -D_GNU_SOURCE -Isrc $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES) 2>/dev/null))
LM_LIBS := -Wl,--as-needed $(shell pkg-config --libs $(PACKAGES) 2>/dev/null) -lm -ldl

SOURCES := $(sort $(shell find src -name '*.c'))
GLSL := $(sort $(wildcard src/render/glsl/*.glsl))
LIBRARY_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out src/cli/main.c,$(SOURCES))) $(BUILD)/glsl.o
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))

.PHONY: all clean print-cppflags
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/lookmeter

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(LM_CPPFLAGS) $(CPPFLAGS) $(LM_CFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/glsl.c: scripts/embed-glsl $(GLSL)
	@mkdir -p $(@D)
	@scripts/embed-glsl $(GLSL) >$@

$(BUILD)/glsl.o: $(BUILD)/glsl.c src/render/glsl.h
	@$(CC) $(LM_CPPFLAGS) $(CPPFLAGS) $(LM_CFLAGS) $(CFLAGS) -c $< -o $@

$(BUILD)/liblookmeter.a: $(LIBRARY_OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/lookmeter: $(BUILD)/src/cli/main.o $(BUILD)/liblookmeter.a
	@echo "LINK $@"
	@$(CC) $(LM_CFLAGS) $(CFLAGS) $(LDFLAGS) $^ $(LM_LIBS) -o $@

$(BUILD)/tests/unit/test_%: $(BUILD)/tests/unit/test_%.o $(TEST_SUPPORT) $(BUILD)/liblookmeter.a
	@$(CC) $(LM_CFLAGS) $(CFLAGS) $(LDFLAGS) $^ $(LM_LIBS) -lcmocka -o $@

print-cppflags:
	@echo $(LM_CPPFLAGS)

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/src $(BUILD)/tests -name '*.d' 2>/dev/null)
