// The accumulation buffer, which is kept in memory.
#include "legacy/handlers.hpp"

namespace glung::legacy {
namespace {

// Calls visit(accumulated pixel, index within the region) for each pixel that the scissor leaves.
class Region {
 public:
  explicit Region(Context& c) : c_(c), size_(c.window) {
    if (c.accumulated_size != c.window) {
      c.accumulated.assign(static_cast<std::size_t>(size_.width) * size_.height,
                           c.accumulation_clear);
      c.accumulated_size = c.window;
    }
    if (driver::IsEnabled(GL_SCISSOR_TEST) == GL_FALSE) return;
    const auto [x, y, width, height] = driver::integers<4>(GL_SCISSOR_BOX);
    const auto within = [](std::int64_t place, int side) {
      return static_cast<int>(std::clamp<std::int64_t>(place, 0, side));
    };
    left_ = within(x, size_.width);
    bottom_ = within(y, size_.height);
    size_ = {within(std::int64_t{x} + width, size_.width) - left_,
             within(std::int64_t{y} + height, size_.height) - bottom_};
  }

  bool is_empty() const { return size_.width == 0 || size_.height == 0; }

  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t y = 0, i = 0; y < static_cast<std::size_t>(size_.height); ++y) {
      Float4* const row = c_.accumulated.data() + (bottom_ + y) * c_.window.width + left_;
      for (int x = 0; x < size_.width; ++x) visit(row[x], i++);
    }
  }

  void add_colours(float kept, float weight) const {
    const Colours colours = read_colours(c_, left_, bottom_, size_.width, size_.height);
    for_each([&](Float4& sum, std::size_t i) {
      const auto levels =
          __builtin_convertvector(std::bit_cast<Bytes>(colours.pixels[i]), simd::Vector<int, 4>);
      sum = sum * kept + __builtin_convertvector(levels, Float4) * (weight / 255);
    });
  }

  void draw(float weight) const {
    Colours colours = {size_, {}};
    colours.pixels.resize(static_cast<std::size_t>(size_.width) * size_.height);
    for_each([&](const Float4& sum, std::size_t i) {
      const auto levels =
          __builtin_convertvector(clamped(sum * weight) * 255 + 0.5F, simd::Vector<int, 4>);
      colours.pixels[i] =
          std::bit_cast<std::array<GLubyte, 4>>(__builtin_convertvector(levels, Bytes));
    });
    Attributes at = initial_attributes;
    at[attribute::position] = Float4{static_cast<float>(left_), static_cast<float>(bottom_), 0, 1};
    const driver::Switched blend(GL_BLEND, false), depth(GL_DEPTH_TEST, false),
        stencil(GL_STENCIL_TEST, false);
    c_.renderer.draw_image(c_, colours, size_, at, {1, 1}, Fragments::plain);
  }

 private:
  using Bytes = simd::Vector<GLubyte, 4>;

  Context& c_;
  int left_ = 0, bottom_ = 0;
  image::Extent size_;
};

}  // namespace

void clear_accum(Context& c, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
  c.accumulation_clear = clamped(Float4{red, green, blue, alpha}, -1, 1);
}

void clear_accumulation(Context& c) {
  Region(c).for_each([&](Float4& sum, std::size_t) { sum = c.accumulation_clear; });
}

void accum(Context& c, GLenum operation, GLfloat value) {
  if (operation < GL_ACCUM || operation > GL_ADD) return c.raise(GL_INVALID_ENUM);
  if (driver::integer(GL_DRAW_FRAMEBUFFER_BINDING) != 0) return c.raise(GL_INVALID_OPERATION);
  const Region region(c);
  if (region.is_empty() || c.render_mode != GL_RENDER) return;
  switch (operation) {
    case GL_ACCUM: return region.add_colours(1, value);
    case GL_LOAD: return region.add_colours(0, value);
    case GL_ADD: return region.for_each([&](Float4& sum, std::size_t) { sum += value; });
    case GL_MULT: return region.for_each([&](Float4& sum, std::size_t) { sum *= value; });
    default: return region.draw(value);
  }
}

}  // namespace glung::legacy
