// The stored form of every job and trace. A change here changes the file format.
#pragma once

#include "tools/cases/cameras/case.hpp"
#include "tools/cases/images/case.hpp"
#include "tools/cases/nurbs/case.hpp"
#include "tools/cases/projections/case.hpp"
#include "tools/cases/quadrics/case.hpp"
#include "tools/cases/strings/case.hpp"
#include "tools/cases/tessellation/case.hpp"
#include "tools/compare/format/codec.hpp"

namespace glung::compare {

using cases::Cameras, cases::Images, cases::Nurbs, cases::Projections, cases::Quadrics,
    cases::Strings, cases::Tessellations;

using Job = std::variant<Strings::Job, Cameras::Job, Projections::Job, Quadrics::Job, Images::Job,
                         Tessellations::Job, Nurbs::Job>;

template <>
inline constexpr auto layout<harness::Picture> = members(&harness::Picture::width,
                                                         &harness::Picture::height,
                                                         &harness::Picture::pixels);

template <>
inline constexpr auto layout<harness::Event> = members(&harness::Event::name,
                                                       &harness::Event::values);

template <>
inline constexpr auto layout<Strings::Call> = [] {
  using enum Strings::Call;
  return std::array{error_string, get_string, check_extension};
}();

template <>
inline constexpr auto layout<Strings::Job> = [] {
  using J = Strings::Job;
  return members(&J::call, &J::code, &J::extension, &J::extensions);
}();

template <>
inline constexpr auto layout<Cameras::Call> = [] {
  using enum Cameras::Call;
  return std::array{look_at, perspective, ortho_2d, pick_matrix};
}();

template <>
inline constexpr auto layout<Cameras::Job> = [] {
  using J = Cameras::Job;
  return members(&J::call, &J::arguments, &J::viewport, &J::matrix_before);
}();

template <>
inline constexpr auto layout<Projections::Call> = [] {
  using enum Projections::Call;
  return std::array{project, unproject, unproject4};
}();

template <>
inline constexpr auto layout<Projections::Job> = [] {
  using J = Projections::Job;
  return members(&J::call, &J::modelview, &J::projection, &J::viewport, &J::depth_near,
                 &J::depth_far, &J::points);
}();

template <>
inline constexpr auto layout<Quadrics::Shape> = [] {
  using enum Quadrics::Shape;
  return std::array{cylinder, disk, partial_disk, sphere};
}();

template <>
inline constexpr auto layout<Quadrics::Job> = [] {
  using J = Quadrics::Job;
  return members(&J::shape, &J::callback, &J::draw_style, &J::normals, &J::orientation,
                 &J::textured, &J::sizes, &J::slices, &J::stacks, &J::rendered);
}();

template <>
inline constexpr auto layout<Images::Call> = [] {
  using enum Images::Call;
  return std::array{scale, mipmaps_1d, mipmaps_2d, mipmaps_3d, levels_1d, levels_2d, levels_3d};
}();

template <>
inline constexpr auto layout<Images::PixelStore> = [] {
  using S = Images::PixelStore;
  return members(&S::alignment, &S::row_length, &S::skip_rows, &S::skip_pixels, &S::image_height,
                 &S::skip_images, &S::swap_bytes, &S::lsb_first);
}();

template <>
inline constexpr auto layout<Images::Job> = [] {
  using J = Images::Job;
  return members(&J::call, &J::target, &J::internal_format, &J::format, &J::type, &J::width,
                 &J::height, &J::depth, &J::out_width, &J::out_height, &J::out_type, &J::level,
                 &J::base, &J::max, &J::size_limit, &J::unpack, &J::pack, &J::pixels);
}();

template <>
inline constexpr auto layout<Tessellations::Call> = [] {
  using enum Tessellations::Call;
  return std::array{callback,      property,          get_property,     normal,
                    begin_polygon, begin_contour,     vertex,           end_contour,
                    end_polygon,   old_begin_polygon, old_next_contour, old_end_polygon};
}();

template <>
inline constexpr auto layout<Tessellations::Step> = [] {
  using S = Tessellations::Step;
  return members(&S::call, &S::which, &S::values);
}();

template <>
inline constexpr auto layout<Tessellations::Job> = [] {
  using J = Tessellations::Job;
  return members(&J::steps, &J::combine_returns_null);
}();

template <>
inline constexpr auto layout<Nurbs::Entry> = [] {
  using enum Nurbs::Entry;
  return std::array{property,      get_property, callback,   callback_data, callback_data_ext,
                    load_matrices, begin_curve,  curve,      end_curve,     begin_surface,
                    surface,       end_surface,  begin_trim, polyline,      end_trim};
}();

template <>
inline constexpr auto layout<Nurbs::View> = [] {
  using V = Nurbs::View;
  return members(&V::modelview, &V::projection, &V::viewport);
}();

template <>
inline constexpr auto layout<Nurbs::Direction> = [] {
  using D = Nurbs::Direction;
  return members(&D::knots, &D::order, &D::stride);
}();

template <>
inline constexpr auto layout<Nurbs::Step> = [] {
  using S = Nurbs::Step;
  return members(&S::entry, &S::name, &S::value, &S::u, &S::v, &S::count, &S::points, &S::view);
}();

template <>
inline constexpr auto layout<Nurbs::Job> = [] {
  using J = Nurbs::Job;
  return members(&J::steps, &J::view, &J::rendered);
}();

}  // namespace glung::compare
