// Collects the calls between a begin and its end into a shape, and answers calls that come out of
// order as Mesa does.
#pragma once

#include "nurbs/error.hpp"
#include "nurbs/spline/shape.hpp"

namespace glung::nurbs {

class Recorder {
 public:
  class Client {
   public:
    virtual void report(Error error) = 0;
    virtual void shape_begins() = 0;
    virtual void draw(Shape shape) = 0;

   protected:
    ~Client() = default;
  };

  void begin_curve(Client& client);
  // A map of a curve, or a spline or polyline of a trim.
  void add_curve(Client& client, const Source& source);
  void end_curve(Client& client);

  void begin_surface(Client& client);
  void add_surface(Client& client, const Source& source);
  void end_surface(Client& client);

  void begin_trim(Client& client);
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

  Opened curve_state_ = Opened::no;
  Opened surface_state_ = Opened::no;
  bool in_trim_ = false;
  bool curve_is_trim_ = false;
  bool loop_has_curve_ = false;
  bool spoilt_ = false;
  CurveKind curve_kind_ = CurveKind::none;
  Shape curve_, surface_;
};

}  // namespace glung::nurbs
