// Makes a job's call, and logs what comes of it.
#include "tools/cases/images/case.hpp"

#include <algorithm>
#include <cstring>

#include "tools/cases/images/events.hpp"
#include "tools/cases/images/faults.hpp"
#include "tools/cases/images/model.hpp"
#include "tools/cases/images/spy.hpp"
#include "tools/cases/state/watch.hpp"
#include "tools/harness/spy.hpp"

namespace glung::cases {

using namespace harness;
using namespace images;

namespace {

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
    const bool is_plain =
        !layout.swaps() && layout.type.kind != Type::Kind::real && upload.type != GL_BITMAP;
    for (int z = 0; z < layout.size[2]; ++z) {
      for (int y = 0; y < layout.size[1]; ++y) {
        if (is_plain) {
          std::ranges::copy(layout.row(pixels, y, z), &texels[packed.bit_offset(0, y, z) / 8]);
        } else {
          packed.of_row(y, z).write(layout.of_row(y, z).read(pixels), texels.data());
        }
      }
    }
    log_upload(trace_, upload, std::move(texels));
  }

 private:
  const Job& job_;
  Trace& trace_;
  Size first_size_{};
  Bytes padded_;
};

// Returns the target to which it is bound.
GLenum bind_new_texture(GLenum target, GLuint texture) {
  if (target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z) {
    target = GL_TEXTURE_CUBE_MAP;
  }
  glBindTexture(target, texture);
  glGetError();  // A proxy cannot be bound.
  return target;
}

}  // namespace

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
  const bool valid = has_valid_arguments(job);
  Bytes input(job.pixels.size() +
              (valid ? 2 * input_layout(job).row_stride() + 16 * (job.width + job.height) : 1));
  std::ranges::copy(job.pixels, input.begin());
  Bytes output(std::max<std::size_t>(output_size(job), 1), untouched);

  GLuint texture = 0;
  glGenTextures(1, &texture);
  std::optional<StateWatch> watch(std::in_place, std::vector<GLenum>{},
                                  bind_new_texture(job.target, texture));
  set_pixel_store(Direction::unpack, job.unpack);
  set_pixel_store(Direction::pack, job.pack);
  Trace trace;
  const UploadSpy spy(UploadLog(job, trace));
  const int result = call(job, glu, input.data(), output.data());

  if (output_size(job) > 0) log_pixels(trace, std::move(output));
  log(trace, "result", result);
  for (const Direction direction : {Direction::unpack, Direction::pack}) {
    log_store(trace, current_pixel_store(direction));
    set_pixel_store(direction, {});
  }
  log(trace, "glGetError", glGetError());
  watch->log_changes(trace);
  watch.reset();
  glDeleteTextures(1, &texture);
  return trace;
}

Trace Images::perform(const Job& job, const Library& glu) {
  return without_undefined_texels(job, observe(job, glu));
}

}  // namespace glung::cases
