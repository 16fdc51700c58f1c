// Collects the calls between a begin and its end into a shape, and answers calls that come out of
// order as Mesa does.
#pragma once

#include "nurbs/shape.hpp"

namespace glung::nurbs {

class Recorder {
 public:
  class Client {
   public:
    virtual void report(Error error) = 0;
    virtual void shape_begins() = 0;
    virtual void draw_curve(Shape shape) = 0;
    virtual void draw_surface(Shape shape) = 0;

   protected:
    ~Client() = default;
  };

  void begin_curve(Client& client);
  void add_curve(Client& client, Spline spline);
  void end_curve(Client& client);

  void begin_surface(Client& client);
  void add_surface(Client& client, Spline spline);
  void end_surface(Client& client);

  void begin_trim(Client& client);
  void add_polyline(Client& client, Polyline polyline);
  void end_trim(Client& client);

  // Whatever is open will draw nothing.
  void spoil(Client& client, Error error) {
    spoilt_ = true;
    client.report(error);
  }
  // The same after a call has failed half way. What that call opened is closed.
  void abandon();

 private:
  // A shape is opened by its begin call, or implicitly by what is put in it.
  enum class Opened { no, explicitly, implicitly };
  enum class CurveKind { none, spline, polyline };

  void open_curve(Client& client, Opened how);
  bool accept_curve(Client& client, CurveKind kind);

  Opened curve_state_ = Opened::no;
  Opened surface_state_ = Opened::no;
  bool in_trim_ = false;
  bool curve_is_trim_ = false;
  bool loop_has_curve_ = false;
  bool spoilt_ = false;
  CurveKind curve_kind_ = CurveKind::none;
  Shape curve_, surface_;
  TrimLoop loop_;
};

}  // namespace glung::nurbs
