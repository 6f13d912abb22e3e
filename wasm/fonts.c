/* platform/fonts.h. The fonts are in the program, since most systems lack them. */
#include "platform/fonts.h"

#include <stdlib.h>

#include "core/base/text.h"
#include "platform/file.h"

#define EMBED(name, file)                                                                           \
    extern const uint8_t name[], name##_end[];                                                      \
    __asm__(".section .rodata." #name ",\"\",@\n" #name ":\n.incbin \"" file "\"\n" #name "_end:\n" \
            ".size " #name ", " #name "_end - " #name "\n.size " #name "_end, 0\n")

EMBED(regular_font, "DejaVuSans.ttf");
EMBED(bold_font, "DejaVuSans-Bold.ttf");

lm_fonts *lm_fonts_open(lm_arena *arena, lm_error *err)
{
    static const char *const names[] = {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf"};
    lm_bytes files[] = {{regular_font, (size_t)(regular_font_end - regular_font)},
                        {bold_font, (size_t)(bold_font_end - bold_font)}};
    const char *chosen = getenv("LOOKMETER_FONTS");
    lm_fonts *fonts = lm_fonts_new(arena);
    for (size_t bold = 0; bold < LM_COUNT(files); bold++) {
        const char *path = chosen && *chosen ? lm_path_join(arena, chosen, names[bold]) : NULL;
        if ((path && !lm_file_read_own(arena, path, &files[bold])) || !lm_fonts_set_face(fonts, bold, files[bold])) {
            lm_fail_machine(err, NULL, "unset LOOKMETER_FONTS, or mend it",
                            "text cannot be drawn: the font %s is missing or unreadable", path ? path : names[bold]);
            return NULL;
        }
    }
    return fonts;
}
