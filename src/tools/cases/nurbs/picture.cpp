#include "tools/cases/nurbs/picture.hpp"

#include <algorithm>
#include <cmath>

#include "tools/cases/nurbs/samples.hpp"

namespace glung::cases::nurbs {
namespace {

using harness::Picture;

struct LitVertex {
  Vec3d in_window;
  double nearness;  // 1 / w
  Coordinates colour;
};

// As the scene is lit: white light from the eye's side, and a fifth as much from all round.
Coordinates lit(const Nurbs::View& view, Coordinates colour, Vec3d direction) {
  const auto axis = [&](std::size_t i) {
    return Vec3f{view.modelview[4 * i], view.modelview[4 * i + 1], view.modelview[4 * i + 2]}
        .as<double>();
  };
  const Vec3d turned = cross(axis(1), axis(2)) * direction.x +
                       cross(axis(2), axis(0)) * direction.y +
                       cross(axis(0), axis(1)) * direction.z;
  const double facing = unit(turned / dot(axis(0), cross(axis(1), axis(2)))).z;
  for (std::size_t c = 0; c < 3; ++c) colour[c] *= 0.2 + (facing > 0 ? facing : 0);
  for (double& value : colour) value = value > 0 ? std::min(value, 1.0) : 0;
  return colour;
}

class Canvas {
 public:
  // The patches on both sides of a crease draw it, each with its own normals, and either may show.
  // Lines are lit as the surface on their left (1) or right (-1) is. Where callbacks gave the
  // normals, of two lines that coincide the first (1) or the last (-1) shows.
  Canvas(const Nurbs::View& view, double lit_side)
      : view_(view),
        lit_side_(lit_side),
        picture_{view.viewport[2], view.viewport[3], {}},
        depths_(std::size_t{1} * picture_.width * picture_.height, 1) {
    picture_.pixels.resize(4 * depths_.size());
  }

  // False if the drawing would need clipping.
  bool draw(const Shape& shape, const Drawing& drawing) {
    std::vector<LitVertex> placed;
    for (const Sample& sample : drawing.samples) {
      const auto [x, y, z, w] = in_clip_space(view_, sample.values[position]);
      if (!(std::abs(x) + std::abs(y) + std::abs(z) < 100 * w)) return false;
      placed.push_back(
          {{(x / w + 1) / 2 * picture_.width, (y / w + 1) / 2 * picture_.height, z / w},
           1 / w,
           {}});
    }
    const auto vertex = [&](std::size_t i, Vec2d inside, double side) {
      const Sample& sample = drawing.samples[i];
      const Vec2d at = sample.place() + (inside - sample.place()) * 1e-3;
      return LitVertex{
          placed[i].in_window, placed[i].nearness,
          lit(view_, colour_of(shape, sample), normal_of(shape, drawing, sample, at) * side)};
    };
    for (const Drawing::Triangle& triangle : drawing.triangles) {
      const auto [a, b, c] = triangle;
      const double area = turn(placed[a].in_window, placed[b].in_window, placed[c].in_window);
      const Vec2d inside = drawing.point_within(triangle);
      const double side = area > 0 ? 1 : -1;
      fill({vertex(a, inside, side), vertex(b, inside, side), vertex(c, inside, side)}, area);
    }
    std::vector<Drawing::Edge> segments = drawing.segments;
    if (lit_side_ < 0 && !drawing.callbacks.empty()) std::ranges::reverse(segments);
    for (const auto& [a, b] : segments) {
      const Vec2d from = drawing.samples[a].place(),
                  half = (drawing.samples[b].place() - from) * 0.5;
      const Vec2d inside = from + half + Vec2d{-half.y, half.x} * lit_side_;
      trace({vertex(a, inside, 1), vertex(b, inside, 1), {}});
    }
    return true;
  }

  [[nodiscard]] const Picture& picture() const { return picture_; }

 private:
  using Corners = std::array<LitVertex, 3>;

  static double turn(Vec3d a, Vec3d b, Vec3d c) { return cross(b - a, c - a).z; }

  static Coordinates colour_of(const Shape& shape, const Sample& sample) {
    const bool has_colour = shape.maps[color] != nullptr && size_of(shape.maps[color]->name) == 4 &&
                            sample.values[color] != Coordinates{};
    return has_colour ? sample.values[color] : Coordinates{0.8, 0.8, 0.8, 1};
  }

  static Vec3d normal_of(const Shape& shape, const Drawing& drawing, const Sample& sample,
                         Vec2d at) {
    if (shape.is_surface && drawing.callbacks.empty() && shape.maps[position] != nullptr) {
      const auto [along_u, along_v] = tangents_at(*shape.maps[position], at);
      return cross(along_u, along_v);
    }
    const auto [x, y, z, w] = sample.values[normal];
    return sample.values[normal] == Coordinates{} ? Vec3d{0, 0, 1} : Vec3d{x, y, z};
  }

  void fill(const Corners& corners, double area) {
    const Vec3d a = corners[0].in_window, b = corners[1].in_window, c = corners[2].in_window;
    const auto span = [](std::initializer_list<double> ends, int size) {
      return std::pair(std::max(static_cast<int>(std::min(ends)), 0),
                       std::min(static_cast<int>(std::max(ends)), size - 1));
    };
    const auto [left, right] = span({a.x, b.x, c.x}, picture_.width);
    const auto [bottom, top] = span({a.y, b.y, c.y}, picture_.height);
    for (int y = bottom; y <= top && area != 0; ++y) {
      for (int x = left; x <= right; ++x) {
        const Vec3d p{x + 0.5, y + 0.5, 0};
        const std::array shares{turn(p, b, c) / area, turn(a, p, c) / area, turn(a, b, p) / area};
        if (std::ranges::min(shares) >= -1e-9) plot(p, corners, shares);
      }
    }
  }

  void trace(const Corners& ends) {
    const Vec3d along = ends[1].in_window - ends[0].in_window;
    const int steps = 1 + static_cast<int>(2 * length(along));
    const double across_pixel = 1e-9 + 3 * std::abs(along.z) / steps;
    for (int i = 0; i <= steps; ++i) {
      const double share = 1.0 * i / steps;
      plot(ends[0].in_window + along * share, ends, {1 - share, share, 0}, across_pixel);
    }
  }

  // To show, it must be nearer by `margin` than what is there.
  void plot(Vec3d at, const Corners& corners, const std::array<double, 3>& shares,
            double margin = 0) {
    if (!(at.x >= 0 && at.x < picture_.width && at.y >= 0 && at.y < picture_.height)) return;
    double depth = 0, total = 0;
    Coordinates colour{};
    for (std::size_t i = 0; i < 3; ++i) {
      depth += shares[i] * corners[i].in_window.z;
      total += shares[i] * corners[i].nearness;
      for (std::size_t c = 0; c < 4; ++c)
        colour[c] += shares[i] * corners[i].nearness * corners[i].colour[c];
    }
    const std::size_t pixel =
        static_cast<std::size_t>(at.y) * picture_.width + static_cast<std::size_t>(at.x);
    if (!(depth >= -1 && depth + margin < depths_[pixel])) return;
    depths_[pixel] = depth;
    for (std::size_t c = 0; c < 4; ++c)
      picture_.pixels[4 * pixel + c] =
          static_cast<std::uint8_t>(std::lround(255 * colour[c] / total));
  }

  const Nurbs::View& view_;
  double lit_side_;
  Picture picture_;
  std::vector<double> depths_;
};

// Whether the pixel's colour is among those round that place in the other picture, to 1/16.
bool is_among_neighbours(const Picture& picture, const Picture& other, int x, int y) {
  const auto at = [&](const Picture& of, int column, int row, int c) {
    return of.pixels[4 * (std::clamp(row, 0, of.height - 1) * of.width +
                          std::clamp(column, 0, of.width - 1)) +
                     c];
  };
  for (int c = 0; c < 4; ++c) {
    const int value = at(picture, x, y, c);
    bool has_lower = false, has_higher = false;
    for (int i = 0; i < 9 && !(has_lower && has_higher); ++i) {
      const int near = at(other, x + (i + 1) % 3 - 1, y + (i / 3 + 1) % 3 - 1, c);
      has_lower |= near <= value + 16;
      has_higher |= near >= value - 16;
    }
    if (!has_lower || !has_higher) return false;
  }
  return true;
}

}  // namespace

Fault check_picture(const Nurbs::Job& job, std::span<const Shape> shapes,
                    std::span<const Drawing> drawings, const harness::Trace& trace) {
  const auto outlines = [](const Step& step) { return step.value == GLU_OUTLINE_POLYGON; };
  if (!job.rendered || std::ranges::any_of(job.steps, outlines)) return std::nullopt;
  const auto has_lines = [](const Drawing& drawing) { return !drawing.segments.empty(); };
  std::vector<Canvas> canvases = {{job.view, 1}};
  if (std::ranges::any_of(drawings, has_lines)) canvases.emplace_back(job.view, -1);
  for (Canvas& canvas : canvases) {
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      if (!canvas.draw(shapes[i], drawings[i])) return std::nullopt;
    }
  }
  const Picture& expected = canvases[0].picture();
  const auto& values = first_named(trace, "picture").values;
  const Picture* found = values.empty() ? nullptr : std::get_if<Picture>(values.data());
  if (found == nullptr || found->width != expected.width || found->height != expected.height ||
      found->pixels.size() != expected.pixels.size())
    return "the picture is missing";
  double drawn = 0, wrong = 0;
  for (int pixel = 0; pixel < expected.width * expected.height; ++pixel) {
    if (expected.pixels[4 * pixel + 3] == 0 && found->pixels[4 * pixel + 3] == 0) continue;
    const int x = pixel % expected.width, y = pixel / expected.width;
    ++drawn;
    const auto agrees = [&](const Canvas& canvas) {
      return is_among_neighbours(*found, canvas.picture(), x, y) &&
             is_among_neighbours(canvas.picture(), *found, x, y);
    };
    if (std::ranges::none_of(canvases, agrees)) ++wrong;
  }
  if (wrong <= 4 + 0.02 * drawn) return std::nullopt;
  return percent(wrong / drawn) + " of the picture's pixels do not show the candidate's own mesh";
}

}  // namespace glung::cases::nurbs
