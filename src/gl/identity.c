/* A version number is not enough to tell two builds apart, so this reads the code that is loaded. */
#include <link.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

#include "core/base/text.h"
#include "gl/context.h"

/* Of a segment that has no build id to stand for it. LLVM's would take longer than a picture. */
enum { MOST_CODE_READ = 16 << 20 };

static const uint8_t *start_of(const struct dl_phdr_info *object, const ElfW(Phdr) * segment)
{
    return (const uint8_t *)(object->dlpi_addr + segment->p_vaddr); /* NOLINT(performance-no-int-to-ptr) */
}

static size_t aligned(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static bool add_build_id(lm_hasher *hasher, const struct dl_phdr_info *object, const ElfW(Phdr) * segment)
{
    const uint8_t *notes = start_of(object, segment);
    const size_t alignment = segment->p_align == 8 ? 8 : 4;
    for (size_t at = 0; segment->p_type == PT_NOTE && at + sizeof(ElfW(Nhdr)) <= segment->p_filesz;) {
        ElfW(Nhdr) note;
        memcpy(&note, notes + at, sizeof note);
        const size_t content = aligned(at + sizeof note + note.n_namesz, alignment);
        if (note.n_type == NT_GNU_BUILD_ID && content + note.n_descsz <= segment->p_filesz) {
            lm_hasher_add_array(hasher, notes + content, note.n_descsz, 1);
            return true;
        }
        at = aligned(content + note.n_descsz, alignment);
    }
    return false;
}

static int add_object(struct dl_phdr_info *object, size_t size, void *hasher)
{
    (void)size;
    /* The kernel's own part differs between the machines of a CI service, and draws nothing. */
    if (object->dlpi_addr && object->dlpi_addr == getauxval(AT_SYSINFO_EHDR))
        return 0;
    for (size_t i = 0; i < object->dlpi_phnum; i++)
        if (add_build_id(hasher, object, &object->dlpi_phdr[i]))
            return 0;
    for (const ElfW(Phdr) *each = object->dlpi_phdr; each < object->dlpi_phdr + object->dlpi_phnum; each++) {
        const bool is_fixed = each->p_type == PT_LOAD && (each->p_flags & (PF_R | PF_W)) == PF_R;
        LM_HASH(hasher, each->p_filesz);
        if (is_fixed && each->p_filesz <= MOST_CODE_READ)
            lm_hasher_add(hasher, start_of(object, each), each->p_filesz);
    }
    return 0;
}

/* LLVM picks its instructions by these, and some of them round differently. */
static void add_processor(lm_hasher *hasher)
{
#ifdef __x86_64__
    unsigned vendor[4] = {0}, basic[4] = {0}, more[4] = {0};
    __get_cpuid(0, &vendor[0], &vendor[1], &vendor[2], &vendor[3]);
    __get_cpuid(1, &basic[0], &basic[1], &basic[2], &basic[3]);
    __get_cpuid_count(7, 0, &more[0], &more[1], &more[2], &more[3]);
    const unsigned traits[] = {vendor[1], basic[2] & (bit_SSE4_1 | bit_AVX | bit_FMA | bit_F16C),
                               more[1] & (bit_AVX2 | bit_AVX512F)};
#else
    const unsigned long traits[] = {getauxval(AT_HWCAP), getauxval(AT_HWCAP2)};
#endif
    LM_HASH(hasher, traits);
}

static bool changes_pictures(const char *setting)
{
    static const char *const mesas[] = {"GALLIVM_", "GALLIUM_", "LP_", "MESA_", "NIR_", "DRAW_", "ST_DEBUG=", "force_"};
    if (lm_text_starts_with(setting, "LP_NUM_THREADS=") || lm_text_starts_with(setting, "MESA_SHADER_CACHE_"))
        return false;
    for (size_t i = 0; i < LM_COUNT(mesas); i++)
        if (lm_text_starts_with(setting, mesas[i]))
            return true;
    return false;
}

/* In any order. */
static void add_settings(lm_hasher *hasher)
{
    lm_fingerprint sum = {0};
    for (char **setting = environ; *setting; setting++) {
        const lm_fingerprint one =
            changes_pictures(*setting) ? lm_fingerprint_of(*setting, strlen(*setting)) : (lm_fingerprint){0};
        sum = (lm_fingerprint){sum.low + one.low, sum.high + one.high};
    }
    LM_HASH(hasher, sum);
}

lm_fingerprint lm_gl_identity(lm_gl_context *context)
{
    if (!lm_fingerprints_equal(context->identity, (lm_fingerprint){0}))
        return context->identity;
    lm_hasher hasher;
    lm_hasher_start(&hasher);
    lm_hasher_add_text(&hasher, context->info.backend);
    lm_hasher_add_text(&hasher, context->info.mesa);
    lm_hasher_add_text(&hasher, context->info.driver);
    dl_iterate_phdr(add_object, &hasher);
    add_processor(&hasher);
    add_settings(&hasher);
    return context->identity = lm_hasher_result(&hasher);
}
