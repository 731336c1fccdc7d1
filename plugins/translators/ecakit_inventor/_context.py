"""An OpenGL context through EGL, and its frame buffers. Coin's own offscreen renderer needs GLX and an X server."""

import ctypes
from ctypes import byref, c_float, c_int, c_uint, c_void_p

from ecakit_core.errors import OutputError
from ecakit_drawing.x11 import Window

# From egl.h and eglext.h.
_PLATFORM_X11, _PLATFORM_SURFACELESS, _OPENGL_API = 0x31D5, 0x31DD, 0x30A2
_SURFACE_TYPE, _PBUFFER_BIT, _WINDOW_BIT, _RENDERABLE_TYPE, _OPENGL_BIT = 0x3033, 1, 4, 0x3040, 8
_RED_SIZE, _NONE = 0x3024, 0x3038
# From gl.h and glext.h.
_FRAMEBUFFER, _RENDERBUFFER, _COLOR_ATTACHMENT, _DEPTH_ATTACHMENT, _COMPLETE = 0x8D40, 0x8D41, 0x8CE0, 0x8D00, 0x8CD5
_TEXTURE_2D, _TEXTURE0, _MIN_FILTER, _LINEAR, _RGBA, _UNSIGNED_BYTE = 0xDE1, 0x84C0, 0x2801, 0x2601, 0x1908, 0x1401
_WRAP_S, _WRAP_T, _CLAMP_TO_EDGE = 0x2802, 0x2803, 0x812F
_DEPTH24, _COLOR_AND_DEPTH_BITS, _BLEND, _ONE, _ONE_MINUS_SRC_ALPHA = 0x81A6, 0x4100, 0xBE2, 1, 0x303

CANVAS_UNIT = 2
"""The texture unit that holds the canvas. Coin takes no notice of it, because surfaces use only those before it."""

_CURE = "install the system packages libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri"


class Context:
    """Current from its making until the process ends."""

    def __init__(self, window: Window | None) -> None:
        try:
            self._egl, self._gl = ctypes.CDLL("libEGL.so.1"), ctypes.CDLL("libGL.so.1")
        except OSError as error:
            raise OutputError(f"Open Inventor cannot start OpenGL ({error}); {_CURE}") from None
        egl = self._egl
        for name in ("eglGetPlatformDisplay", "eglCreateContext", "eglCreateWindowSurface", "eglCreatePbufferSurface"):
            getattr(egl, name).restype = c_void_p
        platform, native = (_PLATFORM_SURFACELESS, None) if window is None else (_PLATFORM_X11, window.display)
        self._display = display = c_void_p(egl.eglGetPlatformDisplay(platform, native, None))
        self._check(egl.eglInitialize(display, None, None) and egl.eglBindAPI(_OPENGL_API))
        kind = _PBUFFER_BIT if window is None else _WINDOW_BIT
        wanted = (c_int * 7)(_SURFACE_TYPE, kind, _RENDERABLE_TYPE, _OPENGL_BIT, _RED_SIZE, 8, _NONE)
        self._surface, context = self._open(window, wanted)
        self._check(egl.eglMakeCurrent(display, self._surface, self._surface, context))
        # ecakit keeps the time, so a frame need not wait for the screen's refresh.
        egl.eglSwapInterval(display, 0)
        self._canvas, self._picture = _Target(self._gl, depth=True), _Target(self._gl, depth=False)

    def _open(self, window: Window | None, wanted: "ctypes.Array[c_int]") -> tuple[c_void_p, c_void_p]:
        """A surface and a context with eight bits a color; EGL lists deeper ones first."""
        egl, display = self._egl, self._display
        found = c_int()
        egl.eglChooseConfig(display, wanted, None, 0, byref(found))
        configs = (c_void_p * found.value)()
        egl.eglChooseConfig(display, wanted, configs, found, byref(found))
        for config in map(c_void_p, configs):
            bits = c_int()
            egl.eglGetConfigAttrib(display, config, _RED_SIZE, byref(bits))
            if bits.value != 8:
                continue
            if window is None:
                surface = egl.eglCreatePbufferSurface(display, config, None)
            else:
                surface = egl.eglCreateWindowSurface(display, config, window.handle, None)
            if surface:
                return c_void_p(surface), c_void_p(egl.eglCreateContext(display, config, None, None))
        raise OutputError(f"Open Inventor finds no OpenGL surface to draw on; {_CURE}")

    def _check(self, succeeded: int) -> None:
        if not succeeded:
            raise OutputError(f"Open Inventor cannot start OpenGL (EGL error {self._egl.eglGetError():#x}); {_CURE}")

    def resize(self, canvas: tuple[int, int], picture: tuple[int, int]) -> None:
        self._gl.glActiveTexture(_TEXTURE0 + CANVAS_UNIT)
        self._picture.resize(picture)
        # Last, so that it stays bound.
        self._canvas.resize(canvas)
        self._gl.glActiveTexture(_TEXTURE0)

    def begin_canvas(self) -> None:
        self._canvas.bind()
        self._gl.glClearColor(*[c_float(0)] * 4)
        self._gl.glClear(_COLOR_AND_DEPTH_BITS)

    def blend(self, on: bool) -> None:
        """Premultiplied, which keeps the canvas's alpha right. None of Coin's own ways to blend does."""
        self._gl.glBlendFunc(_ONE, _ONE_MINUS_SRC_ALPHA)
        (self._gl.glEnable if on else self._gl.glDisable)(_BLEND)

    def begin_picture(self) -> None:
        self._picture.bind()

    def read_picture(self) -> bytearray:
        """RGBA, bottom row first."""
        width, height = self._picture.size
        pixels = bytearray(4 * width * height)
        self._gl.glReadPixels(0, 0, width, height, _RGBA, _UNSIGNED_BYTE, byref(ctypes.c_char.from_buffer(pixels)))
        return pixels

    def begin_window(self) -> None:
        self._gl.glBindFramebuffer(_FRAMEBUFFER, 0)

    def swap(self) -> None:
        self._egl.eglSwapBuffers(self._display, self._surface)


class _Target:
    """A frame buffer whose color is a texture."""

    def __init__(self, gl: ctypes.CDLL, *, depth: bool) -> None:
        self._gl = gl
        self.size = (0, 0)
        self._frame, self._color, self._depth = c_uint(), c_uint(), c_uint()
        gl.glGenFramebuffers(1, byref(self._frame))
        gl.glGenTextures(1, byref(self._color))
        if depth:
            gl.glGenRenderbuffers(1, byref(self._depth))

    def bind(self) -> None:
        self._gl.glBindFramebuffer(_FRAMEBUFFER, self._frame)

    def resize(self, size: tuple[int, int]) -> None:
        gl = self._gl
        gl.glBindTexture(_TEXTURE_2D, self._color)
        if size == self.size:
            return
        self.size = size
        self.bind()
        gl.glTexImage2D(_TEXTURE_2D, 0, _RGBA, *size, 0, _RGBA, _UNSIGNED_BYTE, None)
        for setting, value in ((_MIN_FILTER, _LINEAR), (_WRAP_S, _CLAMP_TO_EDGE), (_WRAP_T, _CLAMP_TO_EDGE)):
            gl.glTexParameteri(_TEXTURE_2D, setting, value)
        gl.glFramebufferTexture2D(_FRAMEBUFFER, _COLOR_ATTACHMENT, _TEXTURE_2D, self._color, 0)
        if self._depth:
            gl.glBindRenderbuffer(_RENDERBUFFER, self._depth)
            gl.glRenderbufferStorage(_RENDERBUFFER, _DEPTH24, *size)
            gl.glFramebufferRenderbuffer(_FRAMEBUFFER, _DEPTH_ATTACHMENT, _RENDERBUFFER, self._depth)
        if gl.glCheckFramebufferStatus(_FRAMEBUFFER) != _COMPLETE:
            raise OutputError(f"Open Inventor cannot draw {size[0]}x{size[1]} pixels here; ask for a smaller picture")
