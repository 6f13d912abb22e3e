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
    X(BindBufferRange, BINDBUFFERRANGE) \
    X(BindFramebuffer, BINDFRAMEBUFFER) \
    X(BindSampler, BINDSAMPLER) \
    X(BindTexture, BINDTEXTURE) \
    X(BindTextureUnit, BINDTEXTUREUNIT) \
    X(BindVertexArray, BINDVERTEXARRAY) \
    X(BlendColor, BLENDCOLOR) \
    X(BlendEquationSeparate, BLENDEQUATIONSEPARATE) \
    X(BlendEquationSeparatei, BLENDEQUATIONSEPARATEI) \
    X(BlendFuncSeparate, BLENDFUNCSEPARATE) \
    X(BlendFuncSeparatei, BLENDFUNCSEPARATEI) \
    X(BlitFramebuffer, BLITFRAMEBUFFER) \
    X(BufferData, BUFFERDATA) \
    X(CheckFramebufferStatus, CHECKFRAMEBUFFERSTATUS) \
    X(Clear, CLEAR) \
    X(ClearBufferfv, CLEARBUFFERFV) \
    X(ClearBufferiv, CLEARBUFFERIV) \
    X(ClearBufferuiv, CLEARBUFFERUIV) \
    X(ClearColor, CLEARCOLOR) \
    X(ClearStencil, CLEARSTENCIL) \
    X(ClearTexSubImage, CLEARTEXSUBIMAGE) \
    X(ClearTexImage, CLEARTEXIMAGE) \
    X(ClipControl, CLIPCONTROL) \
    X(ColorMask, COLORMASK) \
    X(ColorMaski, COLORMASKI) \
    X(CompileShader, COMPILESHADER) \
    X(CompressedTextureSubImage2D, COMPRESSEDTEXTURESUBIMAGE2D) \
    X(CompressedTextureSubImage3D, COMPRESSEDTEXTURESUBIMAGE3D) \
    X(CopyImageSubData, COPYIMAGESUBDATA) \
    X(CreateBuffers, CREATEBUFFERS) \
    X(CreateProgram, CREATEPROGRAM) \
    X(CreateShader, CREATESHADER) \
    X(CreateTextures, CREATETEXTURES) \
    X(CullFace, CULLFACE) \
    X(DeleteBuffers, DELETEBUFFERS) \
    X(DeleteFramebuffers, DELETEFRAMEBUFFERS) \
    X(DeleteProgram, DELETEPROGRAM) \
    X(DeleteQueries, DELETEQUERIES) \
    X(DeleteSamplers, DELETESAMPLERS) \
    X(DeleteShader, DELETESHADER) \
    X(DeleteTextures, DELETETEXTURES) \
    X(DeleteVertexArrays, DELETEVERTEXARRAYS) \
    X(DepthFunc, DEPTHFUNC) \
    X(DepthMask, DEPTHMASK) \
    X(DepthRange, DEPTHRANGE) \
    X(Disable, DISABLE) \
    X(Disablei, DISABLEI) \
    X(DisableVertexAttribArray, DISABLEVERTEXATTRIBARRAY) \
    X(DrawArraysInstancedBaseInstance, DRAWARRAYSINSTANCEDBASEINSTANCE) \
    X(DrawBuffers, DRAWBUFFERS) \
    X(DrawElementsInstancedBaseInstance, DRAWELEMENTSINSTANCEDBASEINSTANCE) \
    X(Enable, ENABLE) \
    X(Enablei, ENABLEI) \
    X(EnableVertexAttribArray, ENABLEVERTEXATTRIBARRAY) \
    X(EndQuery, ENDQUERY) \
    X(FramebufferTexture2D, FRAMEBUFFERTEXTURE2D) \
    X(FramebufferTextureLayer, FRAMEBUFFERTEXTURELAYER) \
    X(FrontFace, FRONTFACE) \
    X(GenBuffers, GENBUFFERS) \
    X(GenFramebuffers, GENFRAMEBUFFERS) \
    X(GenQueries, GENQUERIES) \
    X(GenSamplers, GENSAMPLERS) \
    X(GenTextures, GENTEXTURES) \
    X(GenVertexArrays, GENVERTEXARRAYS) \
    X(GenerateTextureMipmap, GENERATETEXTUREMIPMAP) \
    X(GetActiveAttrib, GETACTIVEATTRIB) \
    X(GetActiveUniform, GETACTIVEUNIFORM) \
    X(GetAttribLocation, GETATTRIBLOCATION) \
    X(GetError, GETERROR) \
    X(GetIntegerv, GETINTEGERV) \
    X(GetProgramInfoLog, GETPROGRAMINFOLOG) \
    X(GetProgramiv, GETPROGRAMIV) \
    X(GetQueryObjectuiv, GETQUERYOBJECTUIV) \
    X(GetShaderInfoLog, GETSHADERINFOLOG) \
    X(GetShaderiv, GETSHADERIV) \
    X(GetString, GETSTRING) \
    X(GetTextureImage, GETTEXTUREIMAGE) \
    X(GetUniformBlockIndex, GETUNIFORMBLOCKINDEX) \
    X(GetUniformLocation, GETUNIFORMLOCATION) \
    X(LineWidth, LINEWIDTH) \
    X(LinkProgram, LINKPROGRAM) \
    X(NamedBufferData, NAMEDBUFFERDATA) \
    X(PixelStorei, PIXELSTOREI) \
    X(PolygonOffset, POLYGONOFFSET) \
    X(ReadPixels, READPIXELS) \
    X(SampleCoverage, SAMPLECOVERAGE) \
    X(SamplerParameterf, SAMPLERPARAMETERF) \
    X(SamplerParameteri, SAMPLERPARAMETERI) \
    X(SampleMaski, SAMPLEMASKI) \
    X(Scissor, SCISSOR) \
    X(ShaderSource, SHADERSOURCE) \
    X(StencilFunc, STENCILFUNC) \
    X(StencilFuncSeparate, STENCILFUNCSEPARATE) \
    X(StencilMaskSeparate, STENCILMASKSEPARATE) \
    X(StencilOpSeparate, STENCILOPSEPARATE) \
    X(TexParameteri, TEXPARAMETERI) \
    X(TexStorage2D, TEXSTORAGE2D) \
    X(TexStorage2DMultisample, TEXSTORAGE2DMULTISAMPLE) \
    X(TexSubImage2D, TEXSUBIMAGE2D) \
    X(TextureParameteri, TEXTUREPARAMETERI) \
    X(TextureParameteriv, TEXTUREPARAMETERIV) \
    X(TextureStorage2D, TEXTURESTORAGE2D) \
    X(TextureStorage2DMultisample, TEXTURESTORAGE2DMULTISAMPLE) \
    X(TextureStorage3D, TEXTURESTORAGE3D) \
    X(TextureSubImage2D, TEXTURESUBIMAGE2D) \
    X(TextureSubImage3D, TEXTURESUBIMAGE3D) \
    X(TextureView, TEXTUREVIEW) \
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
    X(UniformBlockBinding, UNIFORMBLOCKBINDING) \
    X(UniformMatrix2fv, UNIFORMMATRIX2FV) \
    X(UniformMatrix2x3fv, UNIFORMMATRIX2X3FV) \
    X(UniformMatrix2x4fv, UNIFORMMATRIX2X4FV) \
    X(UniformMatrix3fv, UNIFORMMATRIX3FV) \
    X(UniformMatrix3x2fv, UNIFORMMATRIX3X2FV) \
    X(UniformMatrix3x4fv, UNIFORMMATRIX3X4FV) \
    X(UniformMatrix4fv, UNIFORMMATRIX4FV) \
    X(UniformMatrix4x2fv, UNIFORMMATRIX4X2FV) \
    X(UniformMatrix4x3fv, UNIFORMMATRIX4X3FV) \
    X(UseProgram, USEPROGRAM) \
    X(VertexAttrib4f, VERTEXATTRIB4F) \
    X(VertexAttribDivisor, VERTEXATTRIBDIVISOR) \
    X(VertexAttribI4ui, VERTEXATTRIBI4UI) \
    X(VertexAttribIPointer, VERTEXATTRIBIPOINTER) \
    X(VertexAttribPointer, VERTEXATTRIBPOINTER) \
    X(ViewportIndexedf, VIEWPORTINDEXEDF)
/* clang-format on */

enum { LM_PACK_INVERT = 0x8758 }; /* of MESA_pack_invert */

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
