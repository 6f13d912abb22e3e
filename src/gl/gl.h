/* gl.h: the OpenGL functions that we call, found at run time: `lm_gl.Clear(...)`. */
#ifndef LM_GL_GL_H
#define LM_GL_GL_H

#include <GL/glcorearb.h>

#include "gl/backend.h"

/* clang-format off */
#define LM_GL_FUNCTIONS(X) \
    X(ActiveTexture, ACTIVETEXTURE) \
    X(AttachShader, ATTACHSHADER) \
    X(BeginQuery, BEGINQUERY) \
    X(BindBuffer, BINDBUFFER) \
    X(BindFramebuffer, BINDFRAMEBUFFER) \
    X(BindSampler, BINDSAMPLER) \
    X(BindTexture, BINDTEXTURE) \
    X(BindVertexArray, BINDVERTEXARRAY) \
    X(BlendColor, BLENDCOLOR) \
    X(BlendEquationSeparate, BLENDEQUATIONSEPARATE) \
    X(BlendFuncSeparate, BLENDFUNCSEPARATE) \
    X(BufferData, BUFFERDATA) \
    X(CheckFramebufferStatus, CHECKFRAMEBUFFERSTATUS) \
    X(Clear, CLEAR) \
    X(ClearColor, CLEARCOLOR) \
    X(ClearStencil, CLEARSTENCIL) \
    X(ColorMask, COLORMASK) \
    X(CompileShader, COMPILESHADER) \
    X(CreateProgram, CREATEPROGRAM) \
    X(CreateShader, CREATESHADER) \
    X(DeleteBuffers, DELETEBUFFERS) \
    X(DeleteFramebuffers, DELETEFRAMEBUFFERS) \
    X(DeleteQueries, DELETEQUERIES) \
    X(DeleteSamplers, DELETESAMPLERS) \
    X(DeleteShader, DELETESHADER) \
    X(DeleteTextures, DELETETEXTURES) \
    X(DeleteVertexArrays, DELETEVERTEXARRAYS) \
    X(DepthFunc, DEPTHFUNC) \
    X(DepthMask, DEPTHMASK) \
    X(Disable, DISABLE) \
    X(DrawArraysInstancedBaseInstance, DRAWARRAYSINSTANCEDBASEINSTANCE) \
    X(DrawElementsInstancedBaseInstance, DRAWELEMENTSINSTANCEDBASEINSTANCE) \
    X(Enable, ENABLE) \
    X(EnableVertexAttribArray, ENABLEVERTEXATTRIBARRAY) \
    X(EndQuery, ENDQUERY) \
    X(FramebufferTexture2D, FRAMEBUFFERTEXTURE2D) \
    X(FrontFace, FRONTFACE) \
    X(GenBuffers, GENBUFFERS) \
    X(GenFramebuffers, GENFRAMEBUFFERS) \
    X(GenQueries, GENQUERIES) \
    X(GenSamplers, GENSAMPLERS) \
    X(GenTextures, GENTEXTURES) \
    X(GenVertexArrays, GENVERTEXARRAYS) \
    X(TextureView, TEXTUREVIEW) \
    X(GetActiveAttrib, GETACTIVEATTRIB) \
    X(GetActiveUniform, GETACTIVEUNIFORM) \
    X(GetAttribLocation, GETATTRIBLOCATION) \
    X(GetError, GETERROR) \
    X(GetProgramInfoLog, GETPROGRAMINFOLOG) \
    X(GetProgramiv, GETPROGRAMIV) \
    X(GetQueryObjectuiv, GETQUERYOBJECTUIV) \
    X(GetShaderInfoLog, GETSHADERINFOLOG) \
    X(GetShaderiv, GETSHADERIV) \
    X(GetString, GETSTRING) \
    X(GetUniformLocation, GETUNIFORMLOCATION) \
    X(LinkProgram, LINKPROGRAM) \
    X(PixelStorei, PIXELSTOREI) \
    X(PolygonOffset, POLYGONOFFSET) \
    X(ReadPixels, READPIXELS) \
    X(SamplerParameteri, SAMPLERPARAMETERI) \
    X(Scissor, SCISSOR) \
    X(ShaderSource, SHADERSOURCE) \
    X(StencilFunc, STENCILFUNC) \
    X(TexParameteri, TEXPARAMETERI) \
    X(TexStorage2D, TEXSTORAGE2D) \
    X(TexStorage2DMultisample, TEXSTORAGE2DMULTISAMPLE) \
    X(TexSubImage2D, TEXSUBIMAGE2D) \
    X(Uniform1fv, UNIFORM1FV) \
    X(Uniform1iv, UNIFORM1IV) \
    X(Uniform1uiv, UNIFORM1UIV) \
    X(Uniform2fv, UNIFORM2FV) \
    X(Uniform2iv, UNIFORM2IV) \
    X(Uniform2uiv, UNIFORM2UIV) \
    X(Uniform3fv, UNIFORM3FV) \
    X(Uniform3iv, UNIFORM3IV) \
    X(Uniform3uiv, UNIFORM3UIV) \
    X(Uniform4fv, UNIFORM4FV) \
    X(Uniform4iv, UNIFORM4IV) \
    X(Uniform4uiv, UNIFORM4UIV) \
    X(UniformMatrix2fv, UNIFORMMATRIX2FV) \
    X(UniformMatrix3fv, UNIFORMMATRIX3FV) \
    X(UniformMatrix4fv, UNIFORMMATRIX4FV) \
    X(UseProgram, USEPROGRAM) \
    X(VertexAttrib4f, VERTEXATTRIB4F) \
    X(VertexAttribDivisor, VERTEXATTRIBDIVISOR) \
    X(VertexAttribIPointer, VERTEXATTRIBIPOINTER) \
    X(VertexAttribPointer, VERTEXATTRIBPOINTER) \
    X(ViewportIndexedf, VIEWPORTINDEXEDF)
/* clang-format on */

#define LM_GL_POINTER(name, capitals) PFNGL##capitals##PROC name;
typedef struct {
    LM_GL_FUNCTIONS(LM_GL_POINTER)
} lm_gl_functions;
extern lm_gl_functions lm_gl;

bool lm_gl_load(const lm_gl_library *library, lm_error *err);
void lm_gl_switch(GLenum capability, bool on);
/* Filters the bound texture this way, and clamps it at its edges. */
void lm_texture_set_filter(GLenum target, GLint filter);
/* Fails, with status 3, if any call since the last check did. */
bool lm_gl_check(lm_error *err);

#endif
