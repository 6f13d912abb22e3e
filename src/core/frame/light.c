#include "core/frame/light.h"

lm_light_state lm_light_defaults(void)
{
    return (lm_light_state){.color = LM_WHITE,
                            .ground_color = LM_WHITE,
                            .intensity = 1,
                            .decay = 2,
                            .angle = 60,
                            .width = 10,
                            .height = 10,
                            .shadow = {.map_size = {512, 512},
                                       .intensity = 1,
                                       .radius = 1,
                                       .blur_samples = 8,
                                       .near = 0.5,
                                       .far = 500,
                                       .zoom = 1,
                                       .left = -5,
                                       .right = 5,
                                       .top = 5,
                                       .bottom = -5,
                                       .focus = 1}};
}
