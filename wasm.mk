# `make wasm` builds lookmeter as WebAssembly, without GL. docs/systems.md describes it.
WASM := $(BUILD)/wasm
WASM_WORK := $(BUILD)/wasm-work
WASM_FETCHED := $(WASM_WORK)/fetched
# wasm/setjmp.c serves this release of clang.
WASM_CC ?= clang-14

.PHONY: wasm wasm-sources wasm-files test-wasm test-wasm-arm64 print-wasm-cppflags

# The second make sees the libraries' files.
wasm:
	@$(MAKE) wasm-sources
	@$(MAKE) $(JOBS) wasm-files

wasm-sources: $(WASM_FETCHED)/done

wasm-files: $(WASM)/lookmeter.wasm $(WASM)/NOTICES.txt
	@:

test-wasm test-wasm-arm64: export LOOKMETER_NATIVE = $(BUILD)/lookmeter
test-wasm:
	@scripts/install-deps build run test wasm
	@$(MAKE) node
	@$(MAKE) $(JOBS) all
	@$(MAKE) wasm
	tests/wasm/run $(WASM)/lookmeter.wasm node $(PYTEST_FLAGS)

# A review starts a second Node, which an emulated one cannot do.
test-wasm-arm64:
	@$(MAKE) $(JOBS) all
	@$(MAKE) wasm
	@wasm/fetch-arm64-node $(WASM_WORK)/arm64
	tests/wasm/run $(WASM)/lookmeter.wasm $(WASM_WORK)/arm64/node -k 'not test_a_review_starts' $(PYTEST_FLAGS)

$(WASM_FETCHED)/done: wasm/fetch-sources
	@rm -rf $(WASM_WORK)/objects
	@wasm/fetch-sources $(@D)
	@touch $@

# What wasm/ has its own version of, and what only those use.
WASM_REPLACED := $(addprefix src/platform/,bundle.c cache.c child.c cores.c fonts.c library.c signals.c system.c) \
	$(addprefix src/gl/,backend.c context.c identity.c shader_cache.c) src/source/scene/shader_warmer.c \
	$(addprefix src/source/scene/read/gltf/,draco.cpp meshopt.c) src/core/measure/kernels_avx2.c src/cli/script.c
WASM_OWN := $(filter-out $(WASM_REPLACED),$(SOURCES)) $(wildcard wasm/*.c)

wasm_library = $(wildcard $(addprefix $(WASM_FETCHED)/$(1)/,$(2:=.c)))
WASM_LIBRARIES := $(call wasm_library,cjson,cJSON) $(call wasm_library,utf8proc,utf8proc) \
	$(call wasm_library,zlib,adler32 crc32 deflate inf[flt]* trees zutil) \
	$(call wasm_library,libpng1.6,png png[egmrsw]* pngtrans) \
	$(call wasm_library,libdeflate/lib,adler32 crc32 deflate_* gzip_* utils zlib_*) \
	$(filter-out %/cmscam02.c %/cmscgats.c %/cmsps2.c %/cmssm.c,$(call wasm_library,lcms2/src,cms*)) \
	$(call wasm_library,libjpeg-turbo,jaricom jcomapi jdapi* jdarith jdatasrc jdcoefct jdcolor jddctmgr jdhuff jdicc \
		jdinput jdma* jdmerge jdphuff jdpostct jdsample jerror jidct* jmem* jquant? jsimd_none jutils) \
	$(call wasm_library,libwebp/src,dec/* demux/demux utils/* $(addprefix dsp/,alpha_processing cpu dec \
		dec_clip_tables filters lossless rescaler upsampling yuv)) \
	$(call wasm_library,freetype/src,$(addprefix base/ft,base bitmap debug init mm system) sfnt/sfnt smooth/smooth \
		truetype/truetype)

WASM_OBJECTS := $(WASM_WORK)/objects
WASM_OWN_OBJECTS := $(WASM_OWN:%.c=$(WASM_OBJECTS)/%.o) $(WASM_OBJECTS)/glsl.o $(WASM_OBJECTS)/assets.o
WASM_LIBRARY_OBJECTS := $(WASM_LIBRARIES:$(WASM_FETCHED)/%.c=$(WASM_OBJECTS)/libraries/%.o)

WASM_ROOT := $(WASM_FETCHED)/root/usr
# One thread has each memory, so errno is a plain variable.
WASM_TARGET := --target=wasm32-wasi -msimd128 -mbulk-memory -mmutable-globals -mnontrapping-fptoint -msign-ext \
	-mexception-handling -D_Thread_local= -nostdlibinc -isystem wasm/include \
	-idirafter $(WASM_ROOT)/include/wasm32-wasi \
	$(addprefix -isystem $(WASM_FETCHED)/,cjson utf8proc zlib libpng1.6 libdeflate lcms2/include libjpeg-turbo \
		libwebp/src freetype/include root/usr/include)
WASM_CPPFLAGS := $(WASM_TARGET) -D_GNU_SOURCE -D_WASI_EMULATED_GETPID -D_WASI_EMULATED_PROCESS_CLOCKS -Isrc \
	-include wasm/include/missing.h
WASM_COMPILE = $(WASM_CC) $(WASM_SPEED) -mllvm -wasm-enable-sjlj -ffp-contract=off \
	-ffile-prefix-map=$(WASM_FETCHED)/= $(WASM_EXTRA) -MD -MP -c $< -o $@

# Only what touches every pixel is built for speed. The rest is small, so that Node loads it quickly.
WASM_SPEED := -Oz
$(addprefix $(WASM_OBJECTS)/,$(addsuffix %.o,src/core/color/ src/core/image/ src/core/measure/ src/core/base/text \
	wasm/ $(addprefix libraries/,zlib/ libpng1.6/pngr libdeflate/ libjpeg-turbo/ libwebp/ \
		$(addprefix lcms2/src/cms,intrp opt pack xform)))): WASM_SPEED := -O2
$(WASM_OBJECTS)/src/core/image/png_quick.o: WASM_EXTRA := -D__SSE2__
$(WASM_OBJECTS)/wasm/fonts.o: WASM_EXTRA := -I$(WASM_ROOT)/share/fonts/truetype/dejavu
$(WASM_OBJECTS)/libraries/lcms2/%.o: WASM_EXTRA := -DCMS_NO_PTHREADS -DHAVE_GMTIME_R
$(WASM_OBJECTS)/libraries/libwebp/%.o: WASM_EXTRA := -I$(WASM_FETCHED)/libwebp
$(WASM_OBJECTS)/libraries/freetype/%.o: WASM_EXTRA := -DFT2_BUILD_LIBRARY -DFT_CONFIG_MODULES_H='<freetype_modules.h>'
# FreeType flattens curves in one way on x86-64 and arm64, and in another elsewhere. Text must have the same pixels.
$(WASM_OBJECTS)/libraries/freetype/src/smooth/smooth.o: WASM_EXTRA += -D_M_ARM64

$(WASM_OBJECTS)/%.o: %.c wasm.mk
	@mkdir -p $(@D)
	@echo "WASM $<"
	@$(WASM_COMPILE) $(WASM_CPPFLAGS) -std=c11 -Wall -Wextra -Wshadow -Wno-missing-field-initializers $(WERROR)

$(WASM_OBJECTS)/glsl.o $(WASM_OBJECTS)/assets.o: $(WASM_OBJECTS)/%.o: $(BUILD)/%.c wasm.mk
	@mkdir -p $(@D)
	@$(WASM_COMPILE) $(WASM_CPPFLAGS)

$(WASM_OBJECTS)/libraries/%.o: $(WASM_FETCHED)/%.c wasm.mk
	@mkdir -p $(@D)
	@echo "WASM $*.c"
	@$(WASM_COMPILE) $(WASM_TARGET) -DNDEBUG -w

# The stack comes first, so that overrunning it traps.
$(WASM)/lookmeter.wasm: $(WASM_OWN_OBJECTS) $(WASM_LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	@echo "LINK $@"
	@wasm-ld-14 --fatal-warnings --strip-all --stack-first -z stack-size=8388608 --max-memory=4294967296 \
		--allow-undefined-file=wasm/unreachable.txt --wrap=getopt_long --export=__stack_pointer \
		--entry=_initialize $(WASM_ROOT)/lib/wasm32-wasi/crt1-reactor.o $^ \
		$(WASM_ROOT)/lib/wasm32-wasi/libc.a $(WASM_ROOT)/lib/llvm-14/lib/clang/*/lib/wasi/*-wasm32.a -o $@

$(WASM)/NOTICES.txt: wasm/write-notices $(WASM_FETCHED)/done
	@mkdir -p $(@D)
	@wasm/write-notices $(WASM_FETCHED) >$@

print-wasm-cppflags:
	@echo $(WASM_CPPFLAGS)

-include $(wildcard $(WASM_OWN_OBJECTS:.o=.d) $(WASM_LIBRARY_OBJECTS:.o=.d))
