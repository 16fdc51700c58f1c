#include "tools/cases/images/model.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "tools/cases/images/events.hpp"

namespace glung::cases::images {
namespace {

using enum Type::Kind;

struct Tap {
  int at;
  float weight;
};
using Taps = std::vector<Tap>;

Taps box_taps(int from, int to, int i) {
  const float ratio = static_cast<float>(from) / static_cast<float>(to);
  const float centre = ratio * (static_cast<float>(i) + 0.5F);
  const float low = centre - (from > to ? ratio / 2 : 0.5F);
  const float high = centre + (from > to ? ratio / 2 : 0.5F);
  Taps taps;
  for (auto k = static_cast<int>(std::floor(low)); static_cast<float>(k) < high; ++k) {
    const auto left = static_cast<float>(k);
    taps.push_back({(k + from) % from, std::min(high, left + 1) - std::max(low, left)});
  }
  return taps;
}

// The last tap may be the pixel after the image, with weight 0.
Taps area_taps(int from, int to, int i) {
  const double ratio = static_cast<double>(from) / to;
  const auto pixel_at = [&](int border) {
    const bool whole = border == 0 || from % to == 0;
    return static_cast<int>(whole ? border * ratio : std::ceil(border * ratio) - 1);
  };
  Taps taps;
  for (int k = pixel_at(i); k <= pixel_at(i + 1); ++k) {
    const double covered = std::min((i + 1) * ratio, k + 1.0) - std::max(i * ratio, k + 0.0);
    taps.push_back({k, static_cast<float>(covered)});
  }
  return taps;
}

std::vector<Taps> along(int from, int to, Taps (*taps_at)(int, int, int)) {
  std::vector<Taps> all(to);
  for (int i = 0; i < to; ++i) all[i] = taps_at(from, to, i);
  return all;
}

bool is_half_of(const Size& size, const Size& whole) {
  return 2 * size[0] == whole[0] && 2 * size[1] == whole[1];
}

// A stored number as the filters see it.
float sample(const Type& type, int c, double value) {
  const auto single = static_cast<float>(value);
  return type.is_packed() ? single / static_cast<float>(type.largest(c)) : single;
}

// The stored form of a float, for reals and packed types.
double stored_real(const Type& type, int c, float value) {
  if (!type.is_packed()) return type.bits == 16 ? round_to_half(value) : value;
  const bool in_double =
      type.name == GL_UNSIGNED_BYTE_2_3_3_REV || type.name == GL_UNSIGNED_SHORT_5_6_5_REV;
  const double largest = type.largest(c);
  const double scaled = in_double ? value * largest : value * static_cast<float>(largest);
  return std::min(std::trunc(scaled + 0.5), largest);
}

// An image in memory that is not its own.
struct Source {
  // The rows that the taps name, from each slice that they name. Renumbers the taps to suit.
  Texels band(Taps& ys, Taps& zs) const {
    const int rows = static_cast<int>(ys.size()) - (ys.back().at == layout.size[1] ? 1 : 0);
    Texels texels(layout.format, layout.type, {layout.size[0], rows, static_cast<int>(zs.size())});
    auto next = texels.values.begin();
    for (const Tap& z : zs) {
      for (const Tap& y : std::span(ys).first(rows)) {
        next = std::ranges::copy(layout.of_row(y.at, z.at).read(bytes).values, next).out;
      }
    }
    for (Taps* taps : {&ys, &zs}) {
      for (Tap& tap : *taps) tap.at = static_cast<int>(&tap - taps->data());
    }
    return texels;
  }

  Layout layout;
  const std::uint8_t* bytes;
};

Taps pair_taps(int from, int i) {
  return from > 1 ? Taps{{2 * i, 1}, {2 * i + 1, 1}} : Taps{{0, 1}};
}

// Works on one row at a time, since an image of doubles would take eight times the memory.
class Model {
 public:
  Model(const Job& job, const harness::Trace& reference, const harness::Trace& candidate)
      : job_(job), reference_(reference), candidate_(candidate) {}

  Answer run(const Size& size) {
    const Source input = {input_layout(job_), job_.pixels.data()};
    const Type& type = input.layout.type;
    const bool is_scale = job_.call == Call::scale;
    const bool stays_wide = !is_scale && (dimensions(job_) == 1 || type.kind == bit);
    const Layout first = is_scale ? output_layout(job_)
                                  : Layout{input.layout.format,
                                           stays_wide ? *find_type(GL_UNSIGNED_SHORT) : type, size};
    const bool is_boxed =
        is_scale || stays_wide || (dimensions(job_) == 3 && size != input.layout.size);
    xs_ = along(input.layout.size[0], size[0], is_boxed ? box_taps : area_taps);
    add_image(first, [&](int y, int z) {
      if (!is_boxed) return resized_row(input, size, y, z);
      const Texels row = box(input, size, y, z);
      return stays_wide ? row : narrow(row, first.type);
    });
    while (!is_scale && images_.back().layout.size != Size{1, 1, 1}) {
      const Source above = {images_.back().layout, images_.back().bytes.data()};
      add_image({first.format, first.type, halved(above.layout.size)},
                [&](int y, int z) { return halve(pairs(above, y, z)); });
    }
    return {std::move(images_), fault_};
  }

 private:
  // Null if the trace lacks the next image, or if the model is quick enough without it.
  const std::uint8_t* shown_in(const harness::Trace& trace, const Layout& layout) const {
    const harness::Event* event = image_event(job_, trace, static_cast<int>(images_.size()));
    const auto own = event == nullptr ? std::nullopt : layout_in(job_, *event);
    const auto [width, height, depth] = layout.size;
    const bool serves = own && own->size == layout.size && own->type.name == layout.type.name &&
                        own->format.name == layout.format.name && layout.type.kind != bit &&
                        1.0 * width * height * depth > 0x1p18;
    return serves ? std::get<harness::Bytes>(event->values.back()).data() : nullptr;
  }

  bool is_made_of_agreed_rows(int y, int z) const {
    if (images_.empty()) return true;
    const Size& above = images_.back().layout.size;
    for (const Tap& slice : pair_taps(above[2], z)) {
      for (const Tap& row : pair_taps(above[1], y)) {
        if (!is_agreed_[std::size_t{1} * slice.at * above[1] + row.at]) return false;
      }
    }
    return true;
  }

  void add_image(const Layout& layout, const std::function<Texels(int y, int z)>& row_at) {
    harness::Bytes bytes(layout.byte_size(), job_.call == Call::scale ? untouched : 0);
    const std::uint8_t* const theirs = shown_in(reference_, layout);
    const std::uint8_t* const ours = shown_in(candidate_, layout);
    std::vector<bool> is_agreed;
    for (int z = 0; z < layout.size[2]; ++z) {
      for (int y = 0; y < layout.size[1]; ++y) {
        is_agreed.push_back(theirs != nullptr && ours != nullptr && is_made_of_agreed_rows(y, z) &&
                            std::ranges::equal(layout.row(theirs, y, z), layout.row(ours, y, z)));
        if (is_agreed.back()) {
          std::ranges::copy(layout.row(ours, y, z), &bytes[layout.bit_offset(0, y, z) / 8]);
        } else {
          layout.of_row(y, z).write(row_at(y, z), bytes.data());
        }
      }
    }
    is_agreed_ = std::move(is_agreed);
    images_.push_back({layout, std::move(bytes)});
  }

  // What halves to that row.
  static Texels pairs(const Source& in, int y, int z) {
    Taps ys = pair_taps(in.layout.size[1], y), zs = pair_taps(in.layout.size[2], z);
    return in.band(ys, zs);
  }

  Texels resized_row(const Source& in, const Size& size, int y, int z) {
    if (size == in.layout.size) return in.layout.of_row(y, z).read(in.bytes);
    return is_half_of(size, in.layout.size) ? halve(pairs(in, y, z)) : area(in, size, y);
  }

  double clamp(double value, double low, double high, const char* fault) {
    if (value >= low && value <= high) return value;
    fault_ = fault;
    return value > high ? high : low;
  }

  double saturate(const Type& type, double value) {
    const double lowest = type.kind == signed_integer ? -type.largest(0) - 1 : 0;
    return clamp(std::trunc(value), lowest, type.largest(0), "sums saturate");
  }

  double to_16_bits(const Texels& in, int c, double value) {
    const Type& type = in.type;
    if (in.format.is_index()) {
      if (type.kind == real && !(std::abs(value) < 0x1p31)) return 0;
      return static_cast<double>(static_cast<std::int64_t>(value) & 0xffff);
    }
    const auto widened = [&]() -> double {
      switch (type.name) {
        case GL_BITMAP: return 65535 * value;
        case GL_UNSIGNED_BYTE: return 257 * value;
        case GL_BYTE: return 516 * value;
        case GL_UNSIGNED_SHORT: return value;
        case GL_SHORT: return 2 * value;
        case GL_UNSIGNED_INT: return std::floor(value / 65536);
        case GL_INT: return std::floor(value / 32768);
        default: return std::trunc(sample(type, c, value) * 65535.0F) + 0.0;
      }
    };
    return clamp(widened(), 0, 65535, "colours out of range are clamped");
  }

  Texels widen(const Texels& in) {
    Texels out(in.format, *find_type(GL_UNSIGNED_SHORT), in.size);
    out.fill([&](int x, int y, int z, int c) { return to_16_bits(in, c, in.at(x, y, z, c)); });
    return out;
  }

  static double from_16_bits(const Texels& out, int c, double value) {
    const Type& type = out.type;
    if (out.format.is_index()) {
      if (type.kind == real) return stored_real(type, c, static_cast<float>(value));
      const double range = std::ldexp(1.0, type.bits);
      const double low_bits = std::fmod(value, range);
      return low_bits > type.largest(c) ? low_bits - range : low_bits;
    }
    switch (type.name) {
      case GL_BITMAP: return std::floor(value / 32768);
      case GL_UNSIGNED_BYTE: return std::floor(value / 256);
      case GL_BYTE: return std::floor(value / 512);
      case GL_UNSIGNED_SHORT: return value;
      case GL_SHORT: return std::floor(value / 2);
      case GL_UNSIGNED_INT: return 65537 * value;
      case GL_INT: return std::floor(65537 * value / 2);
      default: return stored_real(type, c, static_cast<float>(value) / 65535.0F);
    }
  }

  static Texels narrow(const Texels& in, const Type& type) {
    Texels out(in.format, type, in.size);
    out.fill([&](int x, int y, int z, int c) { return from_16_bits(out, c, in.at(x, y, z, c)); });
    return out;
  }

  template <class Real>
  static std::array<double, 2> box_sum(const Texels& in, const Taps& xs, const Taps& ys,
                                       const Taps& zs, int c) {
    Real total = 0, area = 0;
    for (const Tap& z : zs) {
      for (const Tap& y : ys) {
        for (const Tap& x : xs) {
          const Real weight = Real{x.weight} * y.weight * z.weight;
          total += static_cast<Real>(in.at(x.at, y.at, z.at, c)) * weight;
          area += weight;
        }
      }
    }
    return {total, area};
  }

  // gluScaleImage's filter.
  Texels box(const Source& source, const Size& size, int y, int z) {
    const Size& from = source.layout.size;
    if (dimensions(job_) < 3 && is_half_of(size, from)) return halve(widen(pairs(source, y, z)));
    Taps ys = box_taps(from[1], size[1], y), zs = box_taps(from[2], size[2], z);
    const Texels in = widen(source.band(ys, zs));
    double pixels = 1;
    for (int axis = 0; axis < 3; ++axis) {
      pixels *= std::max(1.0, static_cast<double>(from[axis]) / size[axis]);
    }
    Texels out(in.format, in.type, {size[0], 1, 1});
    out.fill([&](int x, int /*y*/, int /*z*/, int c) {
      if (pixels > 65536) {
        fault_ = "huge boxes are summed in double precision";
        const auto [total, area] = box_sum<double>(in, xs_[x], ys, zs, c);
        return std::round(total / area);
      }
      const auto [total, area] = box_sum<float>(in, xs_[x], ys, zs, c);
      return saturate(out.type, (total + 0.5) / area);
    });
    return out;
  }

  float area_sum(const Texels& in, const Taps& xs, const Taps& ys, int c) {
    const auto term = [&](const Tap& x, const Tap& y) {
      if (x.at == in.size[0] || y.at == in.size[1]) return 0.0F;
      const float value = sample(in.type, c, in.at(x.at, y.at, 0, c)), weight = x.weight * y.weight;
      if (weight != 0 || std::isfinite(value)) return value * weight;
      fault_ = "a pixel of weight 0 is left out";
      return 0.0F;
    };
    float total = 0;
    const auto add_row = [&](const Tap& y) {
      for (const Tap& x : xs) total += term(x, y);
    };
    if (xs.size() == 1 || ys.size() == 1) {
      std::ranges::for_each(ys, add_row);
      return total;
    }
    add_row(ys.front());
    add_row(ys.back());
    const auto inner = [](const Taps& taps) { return std::span(taps).subspan(1, taps.size() - 2); };
    for (const Tap& y : inner(ys)) total += term(xs.front(), y) + term(xs.back(), y);
    for (const Tap& y : inner(ys)) {
      for (const Tap& x : inner(xs)) total += term(x, y);
    }
    return total;
  }

  // The 2D builder's filter.
  Texels area(const Source& source, const Size& size, int y) {
    const Size& from = source.layout.size;
    Taps ys = area_taps(from[1], size[1], y), zs = {{0, 1}};
    const Texels in = source.band(ys, zs);
    const float area = static_cast<float>(from[0]) / static_cast<float>(size[0]) *
                       (static_cast<float>(from[1]) / static_cast<float>(size[1]));
    Texels out(in.format, in.type, {size[0], 1, 1});
    out.fill([&](int x, int /*y*/, int /*z*/, int c) {
      const float mean = area_sum(in, xs_[x], ys, c) / area;
      const bool is_real = in.type.kind == real || in.type.is_packed();
      return is_real ? stored_real(in.type, c, mean) : saturate(in.type, mean);
    });
    return out;
  }

  double mean_of(const Type& type, int c, const std::vector<double>& block, bool volume) {
    const auto count = static_cast<float>(block.size());
    const bool square = !volume && block.size() == 4;
    double exact = 0;
    float rounded = -0.0F;
    for (const double value : block) {
      exact += value;
      rounded += sample(type, c, value);
    }
    if (type.name == GL_FLOAT && volume) return static_cast<float>(exact / count);
    if (type.kind == real || type.is_packed()) return stored_real(type, c, rounded / count);
    const bool in_floats = type.name == GL_INT && !volume;
    if (in_floats && !square && std::min(block[0], block[1]) < 0) {
      fault_ = "pairs of integers keep their sign";
    }
    const double mean = (in_floats ? rounded : exact) / count;
    if (!square) return saturate(type, mean);
    // Mesa truncates this, toward zero.
    const double nearest = std::floor(mean + 0.5);
    if (nearest != std::trunc(mean + 0.5)) fault_ = "negative means are rounded to nearest";
    return saturate(type, nearest);
  }

  Texels halve(const Texels& in) {
    Texels out(in.format, in.type, halved(in.size));
    std::vector<double> block;
    out.fill([&](int x, int y, int z, int c) {
      block.clear();
      for (int k = 2 * z; k < std::min(2 * z + 2, in.size[2]); ++k) {
        for (int j = 2 * y; j < std::min(2 * y + 2, in.size[1]); ++j) {
          for (int i = 2 * x; i < std::min(2 * x + 2, in.size[0]); ++i) {
            block.push_back(in.at(i, j, k, c));
          }
        }
      }
      return mean_of(in.type, c, block, in.size[2] > 1);
    });
    return out;
  }

  const Job& job_;
  const harness::Trace& reference_;
  const harness::Trace& candidate_;
  std::vector<Taps> xs_;  // of the first image
  std::vector<Raster> images_;
  std::vector<bool> is_agreed_;  // for each row of the last of them
  const char* fault_ = "";
};

}  // namespace

Answer model(const Job& job, const Size& size, const harness::Trace& reference,
             const harness::Trace& candidate) {
  return Model(job, reference, candidate).run(size);
}

std::array<int, 2> images_shown(const Job& job, const Answer& answer) {
  if (has_levels(job)) return {job.base - job.level, job.max - job.level};
  return {0, static_cast<int>(answer.images.size()) - 1};
}

Size first_size(const Job& job, const harness::Trace& trace) {
  Size size = unlimited_size(job);
  if (job.call == Call::scale || has_levels(job) || trace.empty() || !is_upload(trace[0])) {
    return size;
  }
  const Size seen = size_of_upload(trace[0]);
  for (int axis = 0; axis < 3; ++axis) size[axis] = std::clamp(seen[axis], 1, size[axis]);
  return size;
}

Size unlimited_size(const Job& job) {
  if (job.call == Call::scale) return {job.out_width, job.out_height, 1};
  Size size = {job.width, job.height, job.depth};
  if (has_levels(job)) return size;
  // A side is rounded up from one and a half times a power of two.
  for (int& side : size) side = 1 << std::ilogb(side * 4.0 / 3);
  return size;
}

Size halved(const Size& size) {
  return {std::max(size[0] / 2, 1), std::max(size[1] / 2, 1), std::max(size[2] / 2, 1)};
}

}  // namespace glung::cases::images
