#include "tools/compare/commands/versions.hpp"

#include <fmt/format.h>

#include "tools/compare/format/families.hpp"

namespace glung::compare {
namespace {

// What a job needs of GLU 1.3, or nothing.
using Need = std::string_view;

Need need_of(const auto& /*job*/) {
  return "";
}

Need need_of(const Strings::Job& job) {
  if (job.call == Strings::Call::check_extension) return "gluCheckExtension";
  const bool is_later = job.code == GLU_INVALID_OPERATION || job.code == GL_TABLE_TOO_LARGE ||
                        job.code == GL_INVALID_FRAMEBUFFER_OPERATION;
  return job.call == Strings::Call::error_string && is_later ? "later error codes" : "";
}

Need need_of(const Projections::Job& job) {
  return job.call == Projections::Call::unproject4 ? "gluUnProject4" : "";
}

Need need_of(const Images::Job& job) {
  using namespace cases::images;
  if (has_levels(job)) return "gluBuild*MipmapLevels";
  if (dimensions(job) == 3) return "gluBuild3DMipmaps";
  const bool scales = job.call == Images::Call::scale;
  for (const GLenum name : {job.type, scales ? job.out_type : job.type}) {
    const auto type = find_type(name);
    if (type && (type->is_packed() || name == GL_HALF_FLOAT)) return "packed or half-float pixels";
  }
  if (job.format == GL_BGR || job.format == GL_BGRA || job.format == GL_RG) {
    return "BGR or RG pixels";
  }
  if (scales) return "";
  // The cases tell their size limit only to a GLU that asks a proxy texture, which 1.2 need not.
  if (job.size_limit > 0 && std::max(job.width, job.height) > job.size_limit)
    return "proxy textures";
  return job.target > GL_PROXY_TEXTURE_2D ? "later texture targets" : "";
}

Need need_of(const Nurbs::Job& job) {
  using enum Nurbs::Entry;
  for (const Nurbs::Step& step : job.steps) {
    const bool is_property = step.entry == property || step.entry == get_property;
    if ((is_property && step.name == GLU_NURBS_MODE) || step.entry == callback_data ||
        step.entry == callback_data_ext ||
        (step.entry == callback && step.name >= GLU_NURBS_BEGIN &&
         step.name <= GLU_NURBS_END_DATA)) {
      return "NURBS callbacks";
    }
    if (step.entry == property && step.name == GLU_SAMPLING_METHOD &&
        (step.value == GLU_OBJECT_PATH_LENGTH || step.value == GLU_OBJECT_PARAMETRIC_ERROR)) {
      return "sampling in object space";
    }
  }
  return "";
}

bool came_with_1_3(std::string_view entry_point) {
  return entry_point.ends_with("MipmapLevels") || entry_point.starts_with("gluNurbsCallbackData") ||
         entry_point == "gluBuild3DMipmaps" || entry_point == "gluCheckExtension" ||
         entry_point == "gluUnProject4";
}

}  // namespace

void VersionFilter::heed(Worker& library, std::string_view role) {
  // Microsoft's says "1.2.2.0 Microsoft Corporation".
  const std::string version = library.version();
  if (version.substr(0, version.find_first_of(". ", 2)) == "1.2") old_roles_.push_back(role);
}

bool VersionFilter::admits(const Job& job) {
  const Need need =
      is_strict() ? std::visit([](const auto& own) { return need_of(own); }, job) : "";
  if (!need.empty()) ++left_out_[job.index()][need];
  has_admitted_ |= need.empty();
  return need.empty();
}

void VersionFilter::check_some_admitted() const {
  if (!has_admitted_) {
    throw std::runtime_error(fmt::format("no case is left: {}", fmt::join(notes(), "; ")));
  }
}

std::vector<std::string> VersionFilter::notes() const {
  if (left_out_.empty()) return {};
  std::vector<std::string> notes = {
      fmt::format("the {} {} GLU 1.2, so cases that need 1.3 are left out",
                  fmt::join(old_roles_, " and the "), old_roles_.size() > 1 ? "are" : "is")};
  for (const auto& [family, needs] : left_out_) {
    std::vector<std::string> parts;
    for (const auto& [need, count] : needs) parts.push_back(fmt::format("{} for {}", count, need));
    notes.push_back(
        fmt::format("left out of {}: {}", families()[family].name, fmt::join(parts, ", ")));
  }
  return notes;
}

std::vector<std::string> VersionFilter::missing(const Worker& library,
                                                std::string_view role) const {
  std::vector<std::string> names = library.unreported_missing();
  if (std::ranges::count(old_roles_, role) > 0) std::erase_if(names, came_with_1_3);
  return names;
}

}  // namespace glung::compare
