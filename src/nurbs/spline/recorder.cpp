#include "nurbs/spline/recorder.hpp"

#include <utility>

// The client may throw, or call us again, so the state is whole before each call to it.

namespace glung::nurbs {

void Recorder::open_curve(Client& client, Opened how) {
  curve_state_ = how;
  curve_kind_ = CurveKind::none;
  curve_ = {};
  curve_is_trim_ = in_trim_;
  if (in_trim_) {
    loop_has_curve_ = true;
  } else {
    spoilt_ = false;
    client.shape_begins();
  }
}

void Recorder::begin_curve(Client& client) {
  if (curve_state_ != Opened::no) {
    client.report(Error::curve_in_curve);
    end_curve(client);
  }
  open_curve(client, Opened::explicitly);
}

void Recorder::add_curve(Client& client, const Source& source) {
  const bool polyline = source.along[along_u].knots.empty();
  if (polyline && !in_trim_) return client.report(Error::polyline_outside_trim);
  if (curve_state_ == Opened::no) open_curve(client, Opened::implicitly);
  const CurveKind kind = polyline ? CurveKind::polyline : CurveKind::spline;
  if (curve_kind_ != CurveKind::none && curve_kind_ != kind)
    return spoil(client, polyline ? Error::polyline_after_spline : Error::spline_after_polyline);
  curve_kind_ = kind;
  if (curve_is_trim_ && in_trim_) surface_.trims.emplace_back(source);
  if (!curve_is_trim_ && !polyline) curve_.maps.emplace_back(source);
  if (curve_state_ == Opened::implicitly) end_curve(client);
}

void Recorder::end_curve(Client& client) {
  if (std::exchange(curve_state_, Opened::no) == Opened::no)
    return client.report(Error::no_open_curve);
  Shape curve = std::exchange(curve_, {});
  if (spoilt_ || in_trim_) return;
  curve.maps.empty() ? client.report(Error::curve_without_maps) : client.draw(std::move(curve));
}

void Recorder::begin_surface(Client& client) {
  if (surface_state_ != Opened::no) {
    client.report(Error::surface_in_surface);
    end_surface(client);
  }
  surface_state_ = Opened::explicitly;
  surface_ = {};
  spoilt_ = false;
  client.shape_begins();
}

void Recorder::add_surface(Client& client, const Source& source) {
  if (surface_state_ == Opened::no) {
    begin_surface(client);
    surface_state_ = Opened::implicitly;
  }
  surface_.maps.emplace_back(source);
  if (surface_state_ == Opened::implicitly) end_surface(client);
}

void Recorder::end_surface(Client& client) {
  if (in_trim_) {
    client.report(Error::surface_ends_in_trim);
    end_trim(client);
  }
  if (std::exchange(surface_state_, Opened::no) == Opened::no)
    return client.report(Error::no_open_surface);
  Shape surface = std::exchange(surface_, {});
  if (!spoilt_ && !surface.maps.empty()) client.draw(std::move(surface));
}

void Recorder::begin_trim(Client& client) {
  if (surface_state_ == Opened::no) {
    client.report(Error::trim_outside_surface);
    begin_surface(client);
    surface_state_ = Opened::implicitly;
  }
  if (in_trim_) {
    client.report(Error::trim_in_trim);
    end_trim(client);
  }
  in_trim_ = true;
  loop_has_curve_ = false;
}

void Recorder::end_trim(Client& client) {
  if (!std::exchange(in_trim_, false)) return client.report(Error::no_open_trim);
  if (!loop_has_curve_) return spoil(client, Error::trim_without_curves);
  surface_.loop_ends.push_back(surface_.trims.size());
}

void Recorder::abandon() {
  spoilt_ = true;
  if (curve_state_ == Opened::implicitly) curve_state_ = Opened::no;
  if (surface_state_ == Opened::implicitly && !in_trim_) surface_state_ = Opened::no;
}

}  // namespace glung::nurbs
