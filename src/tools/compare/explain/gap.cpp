#include "tools/compare/explain/gap.hpp"

#include <fmt/core.h>

#include <cmath>

#include "tools/compare/explain/texels.hpp"
#include "tools/compare/format/families.hpp"

namespace glung::compare {
namespace {

using namespace harness;
using cases::images::Type;

template <class Real>
std::optional<std::uint64_t> distance(Real a, Real b) {
  if (std::isnan(a) && std::isnan(b)) return 0;
  if (std::isnan(a) || std::isnan(b)) return std::nullopt;
  return ulps_between(a, b);
}

std::optional<std::uint64_t> distance(const Value& a, const Value& b) {
  if (a.index() != b.index()) return std::nullopt;
  if (const auto* x = std::get_if<float>(&a)) return distance(*x, std::get<float>(b));
  if (const auto* x = std::get_if<double>(&a)) return distance(*x, std::get<double>(b));
  return std::nullopt;
}

std::optional<std::uint64_t> distance(const Type& type, double a, double b) {
  if (type.kind != Type::Kind::real) return static_cast<std::uint64_t>(std::abs(a - b));
  // Scaled by 2^-112, a half has the exponent of a float, subnormals too, and 13 fewer bits.
  const bool half = type.bits == 16;
  const auto as_float = [&](double x) { return static_cast<float>(half ? x * 0x1p-112 : x); };
  const auto steps = distance(as_float(a), as_float(b));
  return half && steps ? (*steps + 0x1fff) >> 13 : steps;
}

std::optional<Gap> find_gap(const std::string& name, const Image& reference, const Image& candidate,
                            std::uint64_t ulps) {
  const auto& layout = reference.layout;
  const auto text = [&](double value) {
    return layout.type.kind == Type::Kind::real ? to_text(static_cast<float>(value))
                                                : to_text(static_cast<std::int64_t>(value));
  };
  const std::uint8_t *theirs = reference.bytes.data(), *ours = candidate.bytes.data();
  for (int z = 0; z < layout.size[2]; ++z) {
    for (int y = 0; y < layout.size[1]; ++y) {
      if (std::ranges::equal(layout.row(theirs, y, z), layout.row(ours, y, z))) continue;
      const auto a = layout.of_row(y, z).read(theirs).values;
      const auto b = layout.of_row(y, z).read(ours).values;
      for (std::size_t i = 0; i < a.size(); ++i) {
        const auto apart = distance(layout.type, a[i], b[i]);
        if (apart && *apart <= ulps) continue;
        const std::size_t count = layout.format.components;
        const auto place =
            fmt::format("{}, pixel ({}, {}, {}), component {}", name, i / count, y, z, i % count);
        return Gap{0, place, text(a[i]), text(b[i]), apart};
      }
    }
  }

  // No tolerance covers the bytes between the pixels.
  Bytes x = reference.bytes, y = candidate.bytes;
  const cases::images::Texels blank(layout.format, layout.type, {layout.size[0], 1, 1});
  for (int row = 0; row < layout.size[1] * layout.size[2]; ++row) {
    for (Bytes* bytes : {&x, &y}) {
      layout.of_row(row % layout.size[1], row / layout.size[1]).write(blank, bytes->data());
    }
  }
  const auto [p, q] = std::ranges::mismatch(x, y);
  if (p == x.end()) return std::nullopt;
  return Gap{0, fmt::format("{}, byte {}, which belongs to no pixel", name, p - x.begin()),
             std::to_string(*p), std::to_string(*q), std::nullopt};
}

}  // namespace

std::optional<Gap> find_gap(const Job& job, const Event& reference, const Event& candidate,
                            Tolerance tolerance) {
  if (reference.name != candidate.name || reference.values.size() != candidate.values.size()) {
    return Gap{0, "another event", to_text(reference), to_text(candidate), std::nullopt};
  }
  const bool lenient = tolerance.ulps > 0 || tolerance.other_driver;
  if (lenient && reference.name == family_of(job).driver_event) return std::nullopt;

  for (std::size_t i = 0; i < reference.values.size(); ++i) {
    const Value &a = reference.values[i], &b = candidate.values[i];
    if (identical(a, b)) continue;
    // An image is its event's last value, so the two have the same layout.
    const auto x = image_in(job, reference), y = image_in(job, candidate);
    if (x && y && i + 1 == reference.values.size()) {
      const auto name = i == 0 ? reference.name : "level " + to_text(reference.values[1]);
      return find_gap(name, *x, *y, tolerance.ulps);
    }
    const auto apart = distance(a, b);
    if (apart && *apart <= tolerance.ulps) continue;
    return Gap{0, fmt::format("{}, value {}", reference.name, i), to_text(a), to_text(b), apart};
  }
  return std::nullopt;
}

}  // namespace glung::compare
