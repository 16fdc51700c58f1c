#include "nurbs/recorder.hpp"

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

bool Recorder::accept_curve(Client& client, CurveKind kind) {
  if (curve_state_ == Opened::no) open_curve(client, Opened::implicitly);
  if (curve_kind_ != CurveKind::none && curve_kind_ != kind) {
    spoil(client,
          kind == CurveKind::spline ? Error::spline_after_polyline : Error::polyline_after_spline);
    return false;
  }
  curve_kind_ = kind;
  return true;
}

void Recorder::add_curve(Client& client, Spline spline) {
  if (!accept_curve(client, CurveKind::spline)) return;
  if (curve_is_trim_) {
    loop_.emplace_back(std::move(spline));
  } else {
    curve_.maps.push_back(std::move(spline));
  }
  if (curve_state_ == Opened::implicitly) end_curve(client);
}

void Recorder::add_polyline(Client& client, Polyline polyline) {
  if (!in_trim_) return client.report(Error::polyline_outside_trim);
  if (!accept_curve(client, CurveKind::polyline)) return;
  if (curve_is_trim_) loop_.emplace_back(std::move(polyline));
  if (curve_state_ == Opened::implicitly) end_curve(client);
}

void Recorder::end_curve(Client& client) {
  if (std::exchange(curve_state_, Opened::no) == Opened::no)
    return client.report(Error::no_open_curve);
  Shape curve = std::exchange(curve_, {});
  if (spoilt_ || in_trim_) return;
  if (curve.maps.empty()) return client.report(Error::curve_without_maps);
  client.draw_curve(std::move(curve));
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

void Recorder::add_surface(Client& client, Spline spline) {
  if (surface_state_ == Opened::no) {
    begin_surface(client);
    surface_state_ = Opened::implicitly;
  }
  surface_.maps.push_back(std::move(spline));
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
  if (!spoilt_ && !surface.maps.empty()) client.draw_surface(std::move(surface));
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
  loop_.clear();
}

void Recorder::end_trim(Client& client) {
  if (!std::exchange(in_trim_, false)) return client.report(Error::no_open_trim);
  if (!loop_has_curve_) return spoil(client, Error::trim_without_curves);
  surface_.trims.push_back(std::exchange(loop_, {}));
}

void Recorder::abandon() {
  spoilt_ = true;
  if (curve_state_ == Opened::implicitly) curve_state_ = Opened::no;
  if (surface_state_ == Opened::implicitly && !in_trim_) surface_state_ = Opened::no;
}

}  // namespace glung::nurbs
