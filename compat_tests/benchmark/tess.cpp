// The polygon tessellator. Each race draws a whole set of polygons.
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <cmath>
#include <stdexcept>

#include "benchmark/tess.hpp"
#include "tess/polygons.hpp"

namespace glung::bench {
namespace {

using cases::Contour;
using cases::Contours;
using cases::Mode;
using cases::Position;
using harness::Library;
using harness::Random;

// So many that the processor cannot learn their branches.
template <class Make>
Polygons many(int count, Make make) {
  Random random(count);
  Polygons polygons;
  for (int k = 0; k < count; ++k) polygons.push_back({make(random)});
  return polygons;
}

Polygons convex(int corners) {
  return many(1000, [&](Random& random) { return cases::star(random, corners, 0.9); });
}

Polygons tilted_hexagons() {
  Polygons polygons = convex(6);
  for (Contours& contours : polygons) {
    for (Position& p : contours[0]) p = {p[0], 0.8 * p[1] + 0.1 * p[0], 0.6 * p[1] + 3};
  }
  return polygons;
}

Polygons concave() {
  return many(4000, [](Random& random) { return cases::star(random, 14, 0.3); });
}

Position position_of(const FT_Vector* point) {
  return {static_cast<double>(point->x), static_cast<double>(point->y), 0};
}

// Draws each curve as five lines.
FT_Outline_Funcs flattening_pen() {
  FT_Outline_Funcs pen{};
  pen.move_to = [](const FT_Vector* to, void* glyph) {
    static_cast<Contours*>(glyph)->push_back({position_of(to)});
    return 0;
  };
  pen.line_to = [](const FT_Vector* to, void* glyph) {
    static_cast<Contours*>(glyph)->back().push_back(position_of(to));
    return 0;
  };
  pen.conic_to = [](const FT_Vector* control, const FT_Vector* to, void* glyph) {
    Contour& contour = static_cast<Contours*>(glyph)->back();
    const Position a = contour.back();
    const Position b = position_of(control);
    const Position c = position_of(to);
    for (const double t : {0.2, 0.4, 0.6, 0.8, 1.0}) {
      const auto along = [&](int axis) {
        return std::lerp(std::lerp(a[axis], b[axis], t), std::lerp(b[axis], c[axis], t), t);
      };
      contour.push_back({along(0), along(1), 0});
    }
    return 0;
  };
  return pen;
}

// An island whose coast is as rough as Britain's at every scale.
Contour coast(Random& random, std::size_t count) {
  Contour contour = cases::star(random, 5, 0.5);
  while (contour.size() < count) {
    Contour finer;
    for (std::size_t k = 0; k < contour.size(); ++k) {
      const auto [p, q] = std::pair(contour[k], contour[(k + 1) % contour.size()]);
      finer.push_back(p);
      if (contour.size() + k >= count) continue;
      const double along = random.real(0.4, 0.6);
      const double aside = random.real(-0.3, 0.3);
      const auto [dx, dy] = std::pair(q[0] - p[0], q[1] - p[1]);
      finer.push_back({p[0] + dx * along - dy * aside, p[1] + dy * along + dx * aside, 0});
    }
    contour = finer;
  }
  return contour;
}

void GLAPIENTRY count_call(GLenum /*mode*/, void* count) {
  ++*static_cast<std::size_t*>(count);
}

void GLAPIENTRY count_vertex(void* /*vertex*/, void* count) {
  ++*static_cast<std::size_t*>(count);
}

void GLAPIENTRY ignore_end() {}
void GLAPIENTRY ignore_flag(GLboolean /*flag*/) {}

void GLAPIENTRY combine(GLdouble* /*at*/, void** sources, GLfloat* /*weights*/, void** made) {
  *made = sources[0];
}

GLUtesselator* new_tessellator(const Library& glu, Mode mode) {
  GLUtesselator* const tess = glu.gluNewTess();
  test::set_callback(glu, tess, GLU_TESS_BEGIN_DATA, count_call);
  test::set_callback(glu, tess, GLU_TESS_VERTEX_DATA, count_vertex);
  test::set_callback(glu, tess, GLU_TESS_END, ignore_end);
  test::set_callback(glu, tess, GLU_TESS_COMBINE, combine);
  if (mode == Mode::edge_flags) test::set_callback(glu, tess, GLU_TESS_EDGE_FLAG, ignore_flag);
  if (mode == Mode::boundary) glu.gluTessProperty(tess, GLU_TESS_BOUNDARY_ONLY, GL_TRUE);
  return tess;
}

enum class Object { reused, fresh };

void draw(benchmark::State& state, const Library& glu, Polygons polygons, Mode mode,
          Object object) {
  std::size_t count = 0;
  GLUtesselator* tess = new_tessellator(glu, mode);
  for ([[maybe_unused]] auto _ : state) {
    for (Contours& contours : polygons) {
      test::draw_polygon(glu, tess, contours, &count);
      if (object == Object::reused) continue;
      glu.gluDeleteTess(tess);
      tess = new_tessellator(glu, mode);
    }
  }
  glu.gluDeleteTess(tess);
  if (count == 0) throw std::runtime_error("nothing was drawn");
}

void race_on(const std::string& name, double goal, const std::function<Polygons()>& make,
             Mode mode = Mode::primitives, Object object = Object::reused) {
  race("tessellator/" + name, goal, [=](benchmark::State& state, const Library& glu) {
    draw(state, glu, make(), mode, object);
  });
}

void add_polygons() {
  const auto hexagons = [] { return convex(6); };
  const auto triangles = [] { return convex(3); };
  race_on("convex hexagons", 1.3, hexagons);
  race_on("concave 14-gons", 1.8, concave);
  race_on("glyphs", 2.7, glyphs);
  race_on("self-crossing 300-gon", 2.8,
          [] { return many(1, [](Random& random) { return cases::scribble(random, 300); }); });
  race_on("made-up countries", 7, countries);
  race_on("10000 holes", 9, [] { return Polygons{cases::sieve(100)}; });
  race_on("spiky 30000-gon", 40,
          [] { return many(1, [](Random& random) { return cases::star(random, 30000, 0.3); }); });
  if (std::getenv("GLU_NG_POLYGONS") != nullptr) race_on("real polygons", 1, real_polygons);

  race_on("tilted hexagons", 1, tilted_hexagons);
  race_on("glyphs with edge flags", 1, glyphs, Mode::edge_flags);
  race_on("glyph outlines", 1, glyphs, Mode::boundary);
  race_on("triangles, new object", 1, triangles, Mode::primitives, Object::fresh);
  race_on("triangles with edge flags, new object", 1, triangles, Mode::edge_flags, Object::fresh);
  race_on("hexagons, new object", 1, hexagons, Mode::primitives, Object::fresh);
  race_on("14-gons, new object", 1, concave, Mode::primitives, Object::fresh);
  race_on("glyphs, new object", 1, glyphs, Mode::primitives, Object::fresh);
}

const Area area(add_polygons);

}  // namespace

// Latin, Greek and Cyrillic letters.
Polygons glyphs() {
  FT_Library freetype = nullptr;
  FT_Face face = nullptr;
  if (FT_Init_FreeType(&freetype) != 0 || FT_New_Face(freetype, FONT, 0, &face) != 0) {
    throw std::runtime_error("cannot read " FONT);
  }
  const FT_Outline_Funcs pen = flattening_pen();
  Polygons polygons;
  for (FT_ULong letter = '!'; letter < 0x500; ++letter) {
    const FT_UInt glyph = FT_Get_Char_Index(face, letter);
    if (glyph == 0 || FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) != 0) continue;
    FT_Outline_Decompose(&face->glyph->outline, &pen, &polygons.emplace_back());
    for (Contour& contour : polygons.back()) contour.pop_back();  // it repeats the first point
  }
  FT_Done_FreeType(freetype);
  return polygons;
}

// Sizes fall off as in a map of the world: the largest has 23,000 vertices, and the mean is 130.
Polygons countries() {
  double rank = 0;
  return many(4000, [&](Random& random) {
    return coast(random, static_cast<std::size_t>(23000 * std::pow(++rank, -0.82)));
  });
}

Polygons real_polygons() {
  Polygons polygons;
  for (auto& [name, contours] : test::real_polygons()) polygons.push_back(std::move(contours));
  return polygons;
}

std::map<std::string, Polygons> maps() {
  std::map<std::string, Polygons> sets;
  for (const auto& file : test::json_files_in("GLU_NG_MAPS")) {
    for (const auto& polygon : nlohmann::json::parse(std::ifstream(file))) {
      sets[file.stem().string()].push_back(test::contours_from(polygon));
    }
  }
  return sets;
}

void draw_to_callbacks(benchmark::State& state, const Library& glu, Polygons polygons) {
  draw(state, glu, std::move(polygons), Mode::primitives, Object::reused);
}

}  // namespace glung::bench
