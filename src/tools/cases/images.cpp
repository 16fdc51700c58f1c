#include "tools/cases/images.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "tools/cases/images_faults.hpp"
#include "tools/cases/images_model.hpp"
#include "tools/cases/images_spy.hpp"
#include "tools/harness/spy.hpp"

namespace glung::cases {

using namespace harness;
using namespace images;

namespace {

constexpr std::uint8_t untouched = 0xa5;

void log_upload(Trace& trace, const Upload& upload, const Bytes& texels) {
  log(trace, "upload", upload.target, upload.level, upload.internal_format, upload.size,
      upload.border, upload.format, upload.type, texels);
}

// 0 where an event from a file has nonsense, so that no size overflows.
int number_in_upload(const Event& event, std::size_t at) {
  const auto* value =
      at < event.values.size() ? std::get_if<std::int64_t>(&event.values[at]) : nullptr;
  return value != nullptr && *value > 0 && *value <= 1 << 18 ? static_cast<int>(*value) : 0;
}

Size size_of_upload(const Event& event) {
  return {number_in_upload(event, 3), number_in_upload(event, 4), number_in_upload(event, 5)};
}

bool is_upload(const Event& event) {
  return event.name == "upload";
}

// Logs the texels as GL will read them: tightly packed, and in this machine's byte order.
class UploadLog {
 public:
  UploadLog(const Job& job, Trace& trace) : job_(job), trace_(trace) {}

  void operator()(Upload& upload) {
    if (upload.pixels == nullptr) {
      // Proxies are asked about level 1.
      const bool too_large =
          job_.size_limit > 0 && 2 * std::ranges::max(upload.size) > job_.size_limit;
      if (too_large) upload.size[0] = 0;  // The width that a proxy reports when it refuses.
      return;
    }
    if (!describes_pixels(upload.format, upload.type, upload.size)) {
      return log_upload(trace_, upload, {});
    }
    const PixelStore store = current_pixel_store(Direction::unpack);
    const Layout layout = {*find_format(upload.format), *find_type(upload.type), upload.size,
                           upload.dimensions == 3 ? store : without_slices(store)};
    const Layout packed = {layout.format, layout.type, layout.size};
    if (first_size_ == Size{}) first_size_ = has_levels(job_) ? unlimited_size(job_) : upload.size;
    const int halvings = upload.level - (has_levels(job_) ? job_.level : 0);
    if (layout.row_stride() != layout.row_bytes() &&
        may_lack_padding(job_, first_size_, halvings)) {
      // Neither we nor GL may read past the end of Mesa's buffer.
      padded_.assign(layout.byte_size(), 0);
      std::memcpy(padded_.data(), upload.pixels, std::min(padded_.size(), packed.byte_size()));
      upload.pixels = padded_.data();
    }

    const auto* const pixels = static_cast<const std::uint8_t*>(upload.pixels);
    // Mesa's drivers overrun buffers of their own on some layouts of these.
    if (layout.swaps() || layout.format.is_index()) upload.pixels = nullptr;
    if (Spy::muted) return;

    Bytes texels(packed.byte_size());
    if (layout.swaps() || layout.type.kind == Type::Kind::real || upload.type == GL_BITMAP) {
      packed.write(layout.read(pixels), texels.data());
    } else {
      copy_rows(layout, pixels, texels.data());
    }
    log_upload(trace_, upload, texels);
  }

 private:
  static void copy_rows(const Layout& layout, const std::uint8_t* in, std::uint8_t* out) {
    for (int z = 0; z < layout.size[2]; ++z) {
      for (int y = 0; y < layout.size[1]; ++y) {
        out = std::copy_n(in + layout.bit_offset(0, y, z) / 8, layout.row_bytes(), out);
      }
    }
  }

  const Job& job_;
  Trace& trace_;
  Size first_size_{};
  Bytes padded_;
};

void bind_new_texture(GLenum target, GLuint texture) {
  if (target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z) {
    target = GL_TEXTURE_CUBE_MAP;
  }
  glBindTexture(target, texture);
  glGetError();  // A proxy cannot be bound.
}

void log_store(Trace& trace, const PixelStore& store) {
  log(trace, "pixel store", std::bit_cast<std::array<int, 8>>(store));
}

// The trace that the model's answer would leave. Only GL's error comes from a real one.
Trace right_trace(const Job& job, const Answer& answer, const Trace& trace) {
  Trace result;
  if (job.call == Call::scale) {
    Bytes output(Images::output_size(job), untouched);
    output_layout(job).write(answer.images[0], output.data());
    log(result, "pixels", output);
  } else {
    const int first = has_levels(job) ? job.level : 0;
    const int last = has_levels(job) ? job.max : static_cast<int>(answer.images.size()) - 1;
    for (int level = has_levels(job) ? job.base : 0; level <= last; ++level) {
      const Texels& image = answer.images[level - first];
      const Layout packed = {image.format, image.type, image.size};
      Bytes texels(packed.byte_size());
      packed.write(image, texels.data());
      log_upload(result,
                 {0, job.target, level, job.internal_format, image.size, 0, job.format,
                  image.type.name, nullptr},
                 texels);
    }
  }
  log(result, "result", 0);
  log_store(result, job.unpack);
  log_store(result, job.pack);
  std::ranges::copy_if(trace, std::back_inserter(result),
                       [](const Event& event) { return event.name == "glGetError"; });
  return result;
}

// GL's limits decide this size, and Mesa gets it right.
Size first_size(const Job& job, const Trace& trace) {
  Size size = unlimited_size(job);
  if (has_levels(job) || trace.empty() || !is_upload(trace[0])) return size;
  const Size seen = size_of_upload(trace[0]);
  for (int axis = 0; axis < 3; ++axis) size[axis] = std::clamp(seen[axis], 1, size[axis]);
  return size;
}

Trace without_undefined_texels(const Job& job, Trace trace) {
  if (!has_valid_arguments(job)) return trace;
  for (Event& event : trace) {
    if (is_upload(event) && is_undefined(job, size_of_upload(event))) event.values.pop_back();
  }
  return trace;
}

}  // namespace

std::optional<Layout> images::layout_in(const Job& job, const Event& event) {
  const auto* bytes = event.values.empty() ? nullptr : std::get_if<Bytes>(&event.values.back());
  const GLenum format = number_in_upload(event, 7), type = number_in_upload(event, 8);
  std::optional<Layout> layout;
  if (event.name == "pixels" && Images::output_size(job) > 0) layout = output_layout(job);
  if (is_upload(event) && describes_pixels(format, type, size_of_upload(event))) {
    layout = {*find_format(format), *find_type(type), size_of_upload(event)};
  }
  return layout && bytes != nullptr && bytes->size() == layout->byte_size() ? layout : std::nullopt;
}

int Images::call(const Job& job, const Library& glu, const void* in, void* out) {
  const GLenum target = job.target, format = job.format, type = job.type;
  const int internal = job.internal_format, w = job.width, h = job.height, d = job.depth;
  const int level = job.level, base = job.base, max = job.max;
  switch (job.call) {
    case Call::scale:
      return glu.gluScaleImage(format, w, h, type, in, job.out_width, job.out_height, job.out_type,
                               out);
    case Call::mipmaps_1d: return glu.gluBuild1DMipmaps(target, internal, w, format, type, in);
    case Call::mipmaps_2d: return glu.gluBuild2DMipmaps(target, internal, w, h, format, type, in);
    case Call::mipmaps_3d:
      return glu.gluBuild3DMipmaps(target, internal, w, h, d, format, type, in);
    case Call::levels_1d:
      return glu.gluBuild1DMipmapLevels(target, internal, w, format, type, level, base, max, in);
    case Call::levels_2d:
      return glu.gluBuild2DMipmapLevels(target, internal, w, h, format, type, level, base, max, in);
    case Call::levels_3d: break;
  }
  return glu.gluBuild3DMipmapLevels(target, internal, w, h, d, format, type, level, base, max, in);
}

Trace Images::observe(const Job& job, const Library& glu) {
  // Mesa reads up to a row, and a pixel for each row, past the end of its input.
  Bytes input = job.pixels;
  const bool valid = has_valid_arguments(job);
  input.resize(input.size() +
               (valid ? 2 * input_layout(job).row_stride() + 16 * (job.width + job.height) : 1));
  Bytes output(std::max<std::size_t>(output_size(job), 1), untouched);

  GLuint texture = 0;
  glGenTextures(1, &texture);
  bind_new_texture(job.target, texture);
  set_pixel_store(Direction::unpack, job.unpack);
  set_pixel_store(Direction::pack, job.pack);
  Trace trace;
  const UploadSpy spy(UploadLog(job, trace));
  const int result = call(job, glu, input.data(), output.data());

  if (output_size(job) > 0) log(trace, "pixels", output);
  log(trace, "result", result);
  for (const Direction direction : {Direction::unpack, Direction::pack}) {
    log_store(trace, current_pixel_store(direction));
    set_pixel_store(direction, {});
  }
  log(trace, "glGetError", glGetError());
  glDeleteTextures(1, &texture);
  return trace;
}

Trace Images::perform(const Job& job, const Library& glu) {
  return without_undefined_texels(job, observe(job, glu));
}

Verdict Images::check(const Job& job, const Trace& trace) {
  if (!has_valid_arguments(job)) return {};
  return compare(right_trace(job, model(job, first_size(job, trace)), trace), trace);
}

Verdict Images::judge(const Job& job, const Trace& reference, const Trace& candidate) {
  Verdict verdict = compare(reference, candidate);
  if (verdict.is_same()) return verdict;
  if (!has_valid_arguments(job)) {
    const bool refused = !candidate.empty() && candidate[0].name == "result" &&
                         !identical(candidate[0], {"result", {std::int64_t{0}}});
    return is_beyond_mesa(job) && refused ? Verdict::corrected(beyond_mesa) : verdict;
  }

  const Size size = first_size(job, is_beyond_mesa(job) ? candidate : reference);
  const Answer answer = model(job, size);
  const std::optional<Fault> fault = find_fault(job, size);
  if (!fault && answer.fault.empty()) return verdict;
  const Trace right =
      right_trace(job, answer, fault && fault->other_levels ? candidate : reference);
  const Verdict against_model = compare(without_undefined_texels(job, right), candidate);
  if (against_model.is_same()) return Verdict::corrected(fault ? fault->correction : answer.fault);
  return Verdict::differs(verdict.detail + "; and against the right answer, " +
                          against_model.detail);
}

}  // namespace glung::cases
