"""A bare X11 window for an engine that draws through EGL. It needs only the standard library."""

import ctypes
import sys
from ctypes import c_char_p, c_int, c_long, c_uint, c_ulong, c_void_p

from ecakit_core.errors import OutputError
from ecakit_drawing.parcels import Event, Input

# From X.h and keysymdef.h.
_KEY_PRESS, _BUTTON_PRESS, _BUTTON_RELEASE, _MOTION, _DESTROY, _CONFIGURE, _CLIENT_MESSAGE = 2, 4, 5, 6, 17, 22, 33
_EVENT_MASK = 1 | 1 << 2 | 1 << 3 | 1 << 6 | 1 << 17
_KEYS = {0xFF1B: "escape", ord("r"): "r"}
_BUTTONS = {1: "mouse1", 2: "mouse2", 3: "mouse3", 4: "wheel_up", 5: "wheel_down"}

_HEADER = (("type", c_int), ("serial", c_ulong), ("sent", c_int), ("display", c_void_p), ("window", c_ulong))


class _DeviceEvent(ctypes.Structure):
    _fields_ = (*_HEADER, ("ids", c_ulong * 3), ("pointer", c_int * 2), ("more", c_int * 3), ("button", c_uint))


class _ConfigureEvent(ctypes.Structure):
    _fields_ = (*_HEADER, ("changed", c_ulong), ("corner", c_int * 2), ("size", c_int * 2))


class _ClientMessage(ctypes.Structure):
    _fields_ = (*_HEADER, ("kind", c_ulong), ("format", c_int), ("atom", c_ulong))


class _XEvent(ctypes.Union):
    _fields_ = (
        ("type", c_int),
        ("device", _DeviceEvent),
        ("configure", _ConfigureEvent),
        ("message", _ClientMessage),
        ("padding", c_long * 24),
    )


# Xlib would end the process if the window were destroyed from outside while a frame is on its way to it.
_IGNORE_ERRORS = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)(lambda display, error: 0)


class Window:
    """Lasts as long as its process. `display` and `handle` are Xlib's `Display *` and `Window`."""

    def __init__(self, size: tuple[int, int], title: str) -> None:
        self._xlib = xlib = _load()
        self.display = c_void_p(xlib.XOpenDisplay(None))
        if not self.display:
            raise OutputError("no window can be opened: DISPLAY names no running X server; write a file with -o")
        xlib.XSetErrorHandler(_IGNORE_ERRORS)
        desktop, black = c_ulong(xlib.XDefaultRootWindow(self.display)), c_ulong(0)
        self.handle = c_ulong(xlib.XCreateSimpleWindow(self.display, desktop, 0, 0, *size, 0, black, black))
        self._goodbye = c_ulong(xlib.XInternAtom(self.display, b"WM_DELETE_WINDOW", 0))
        xlib.XSetWMProtocols(self.display, self.handle, ctypes.byref(self._goodbye), 1)
        xlib.XStoreName(self.display, self.handle, title.encode())
        xlib.XSelectInput(self.display, self.handle, c_long(_EVENT_MASK))
        xlib.XMapWindow(self.display, self.handle)
        # The engine may reach the window over a connection of its own.
        xlib.XSync(self.display, 0)
        self._size = size
        self._closed = False

    def take_input(self) -> Input:
        events, event = [], _XEvent()
        while self._xlib.XPending(self.display):
            self._xlib.XNextEvent(self.display, ctypes.byref(event))
            x, y = event.device.pointer
            if event.type == _KEY_PRESS:
                events.append(Event((x, y), _KEYS.get(self._xlib.XLookupKeysym(ctypes.byref(event), 0), ""), True))
            elif event.type in (_BUTTON_PRESS, _BUTTON_RELEASE):
                events.append(Event((x, y), _BUTTONS.get(event.device.button, ""), event.type == _BUTTON_PRESS))
            elif event.type == _MOTION:
                events.append(Event((x, y)))
            elif event.type == _CONFIGURE:
                width, height = event.configure.size
                self._size = (width, height)
            elif event.type == _DESTROY or (
                event.type == _CLIENT_MESSAGE and event.message.atom == self._goodbye.value
            ):
                self._closed = True
        return Input(self._size, events, self._closed)


def _load() -> ctypes.CDLL:
    try:
        xlib = ctypes.CDLL("libX11.so.6")
    except OSError:
        cure = "install libx11-6" if sys.platform == "linux" else "use the panda3d translator"
        raise OutputError(f"this engine's window needs X11; {cure}") from None
    xlib.XOpenDisplay.argtypes = (c_char_p,)
    xlib.XOpenDisplay.restype = c_void_p
    for name in ("XDefaultRootWindow", "XCreateSimpleWindow", "XInternAtom", "XLookupKeysym"):
        getattr(xlib, name).restype = c_ulong
    return xlib
