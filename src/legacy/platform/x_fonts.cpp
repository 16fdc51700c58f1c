// glXUseXFont. The system's makes its lists inside the driver, where we would not see them.
#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
#include "legacy/handlers.hpp"
#include "legacy/platform/unix.hpp"

namespace glung::legacy {
namespace {

// Xlib's XCharStruct.
struct Metrics {
  short left, right, advance, ascent, descent;
  unsigned short attributes;
};

// Has the X server draw one character, and gives its bits as glBitmap takes them.
std::vector<GLubyte> render(Handle display, XID font, std::array<unsigned char, 2> code,
                            const Metrics& m) {
  constexpr int xy_pixmap = 1;
  const int width = m.right - m.left, height = m.ascent + m.descent, stride = (width + 7) / 8;
  if (width <= 0 || height <= 0) return {};
  std::vector<GLubyte> bits(static_cast<std::size_t>(stride) * height);

  const XID pixmap = call_system<"XCreatePixmap", XID>(
      display, call_system<"XDefaultRootWindow", XID>(display), width, height, 1);
  const Handle pen = call_system<"XCreateGC", Handle>(display, pixmap, 0UL, Handle());
  call_system<"XFillRectangle">(display, pixmap, pen, 0, 0, width, height);
  call_system<"XSetForeground">(display, pen, 1UL);
  call_system<"XSetFont">(display, pen, font);
  call_system<"XDrawString16">(display, pixmap, pen, -m.left, int{m.ascent}, code.data(), 1);
  if (const Handle image =
          call_system<"XGetImage", Handle>(display, pixmap, 0, 0, width, height, 1UL, xy_pixmap)) {
    const auto pixel =
        reinterpret_cast<unsigned long (*)(Handle, int, int)>(system_function("XGetPixel"));
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        if (pixel(image, x, height - 1 - y) != 0)
          bits[y * stride + x / 8] |= static_cast<GLubyte>(0x80 >> x % 8);
      }
    }
    call_system<"XDestroyImage">(image);
  }
  call_system<"XFreeGC">(display, pen);
  call_system<"XFreePixmap">(display, pixmap);
  return bits;
}

}  // namespace

extern "C" EXPORT void glXUseXFont(XID font, int first, int count, int first_list) try {
  Context* const c = current();
  if (c == nullptr) return call_system<"glXUseXFont", void>(font, first, count, first_list);
  const Handle display = call_system<"glXGetCurrentDisplay", Handle>();
  const Handle description = call_system<"XQueryFont", Handle>(display, font);
  if (description == nullptr) return c->raise(GL_INVALID_VALUE);

  for (int i = 0; i < count; ++i) {
    const std::array code = {static_cast<unsigned char>((first + i) >> 8),
                             static_cast<unsigned char>(first + i)};
    Metrics m{};
    int unused = 0;
    call_system<"XTextExtents16">(description, code.data(), 1, &unused, &unused, &unused, &m);
    List list = {[m, bits = render(display, font, code, m)](Context& caller) {
      const int width = bits.empty() ? 0 : m.right - m.left,
                height = bits.empty() ? 0 : m.ascent + m.descent;
      bitmap(caller, width, height, -m.left, m.descent - 1.0F, m.advance, 0,
             Pixels(bits.data(), GL_COLOR_INDEX, GL_BITMAP, {width, height}));
    }};
    const std::lock_guard lock(c->shared->mutex);
    c->shared->lists[first_list + i] = std::make_shared<List>(std::move(list));
  }
  call_system<"XFreeFontInfo">(Handle(), description, 1);
} catch (const std::bad_alloc&) {
  current()->raise(GL_OUT_OF_MEMORY);
}

}  // namespace glung::legacy
#endif
