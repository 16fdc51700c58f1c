// Scores GLU libraries on the faces of CAD models: how true their meshes are, how large, how quick.
#include <fmt/core.h>
#include <fmt/os.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cmath>
#include <csignal>
#include <span>

#include "cad/trial.hpp"
#include "support/libraries.hpp"

namespace glung::cad {
namespace {

using Ending = Score::Ending;

struct Arguments {
  std::vector<std::string> libraries;
  std::string folder, only, method, table_file;
  int seconds_allowed = 5;
  bool lists_misses = true;
  TrialOptions trial;
};

// Mesa crashes on some faces, so a child tries them, and the next child goes on after a crash.
std::vector<Score> try_faces(const harness::Library& glu, std::span<const Face> faces,
                             Method method, const Arguments& arguments) {
  struct Slot {
    bool is_done;
    Score score;
  };
  const std::size_t bytes = faces.size() * sizeof(Slot);
  void* const shared =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) throw std::bad_alloc();
  const std::span slots(static_cast<Slot*>(shared), faces.size());
  std::vector<Score> scores;
  while (scores.size() < faces.size()) {
    std::fflush(stdout);
    const pid_t child = fork();
    if (child < 0) throw std::runtime_error("cannot start a process");
    if (child == 0) {
      for (std::size_t i = scores.size(); i < faces.size(); ++i) {
        const itimerval limit{{}, {arguments.seconds_allowed, 0}};
        setitimer(ITIMER_PROF, &limit, nullptr);
        slots[i] = {true, try_face(glu, faces[i], method, arguments.trial)};
      }
      _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    while (scores.size() < faces.size() && slots[scores.size()].is_done)
      scores.push_back(slots[scores.size()].score);
    if (scores.size() == faces.size()) break;
    scores.emplace_back().ending = WTERMSIG(status) == SIGPROF ? Ending::hung : Ending::crashed;
  }
  munmap(shared, bytes);
  return scores;
}

const char* name_of(Method method) {
  return method == Method::by_default ? "default" : "error";
}

const char* name_of(Ending ending) {
  return std::array{"drawn", "empty", "crashed", "hung"}[static_cast<std::size_t>(ending)];
}

double area_error_allowed(Method method) {
  return method == Method::by_default ? 0.15 : 0.03;
}

bool has_area(const Score& score, Method method) {
  return score.ending == Ending::drawn && std::abs(score.area_error) <= area_error_allowed(method);
}

bool is_miss(const Score& score, Method method) {
  return !has_area(score, method) || score.error != 0 || score.is_too_large ||
         std::max(score.from_surface.distance, score.from_trims.distance) > 2;
}

std::string describe(const Score& score, Method method) {
  const std::string error = score.error == 0 ? "" : fmt::format(", error {}", score.error);
  if (score.ending != Ending::drawn) return name_of(score.ending) + error;
  const auto place = [](const Deviation& deviation) {
    return fmt::format("{:.2f} at ({:.6g}, {:.6g})", deviation.distance, deviation.at.x,
                       deviation.at.y);
  };
  std::string text =
      fmt::format("{} triangles, area {:+.1f}%{}", score.triangles, 100 * score.area_error, error);
  if (method == Method::by_default || score.is_too_large) return text;
  return text + ", off the surface " + place(score.from_surface) + ", off the trims " +
         place(score.from_trims);
}

void print_summary(std::span<const Score> scores, Method method) {
  const auto row = [&](const std::string& title, auto holds) {
    const auto count = std::ranges::count_if(scores, holds);
    fmt::print("  {:<50} {:>6} {:6.1f}%\n", title, count,
               100 * static_cast<double>(count) / static_cast<double>(scores.size()));
  };
  row(fmt::format("Within {:g}% of their area", 100 * area_error_allowed(method)),
      [&](const Score& score) { return has_area(score, method); });
  row("Refused, empty, crashed or hung",
      [](const Score& score) { return score.ending != Ending::drawn; });
  row("Drawn with an error",
      [](const Score& score) { return score.ending == Ending::drawn && score.error != 0; });
  row("Too large to measure distances on", [](const Score& score) { return score.is_too_large; });
  if (method == Method::by_error) {
    row("Over twice the tolerance from the surface",
        [](const Score& score) { return score.from_surface.distance > 2; });
    row("Over twice the tolerance from the trims",
        [](const Score& score) { return score.from_trims.distance > 2; });
    row("Over the tolerance from either", [](const Score& score) {
      return std::max(score.from_surface.distance, score.from_trims.distance) > 1;
    });
  }
  std::size_t triangles = 0;
  double seconds = 0;
  for (const Score& score : scores) {
    triangles += score.triangles;
    seconds += score.seconds;
  }
  fmt::print("  {} triangles in {:.1f} ms of CPU time\n", triangles, 1e3 * seconds);
}

void run(const Arguments& arguments) {
  const std::vector<Face> faces = read_faces(arguments.folder, arguments.only);
  std::string table = "library,method,face,ending,error,triangles,area,surface,trims,seconds\n";
  for (const std::string& path : arguments.libraries) {
    const harness::Library glu(path);
    for (const Method method : {Method::by_default, Method::by_error}) {
      if (!arguments.method.empty() && arguments.method != name_of(method)) continue;
      const std::vector<Score> scores = try_faces(glu, faces, method, arguments);
      fmt::print("{}, {} faces, by {}\n", path, faces.size(), name_of(method));
      for (std::size_t i = 0; i < faces.size(); ++i) {
        const Score& score = scores[i];
        if (faces.size() == 1 || (arguments.lists_misses && is_miss(score, method)))
          fmt::print("    {}: {}\n", faces[i].name, describe(score, method));
        table += fmt::format("{},{},{},{},{},{},{:.5f},{:.3f},{:.3f},{:.7f}\n", path,
                             name_of(method), faces[i].name, name_of(score.ending), score.error,
                             score.triangles, score.area_error, score.from_surface.distance,
                             score.from_trims.distance, score.seconds);
      }
      if (faces.size() > 1) print_summary(scores, method);
    }
  }
  if (!arguments.table_file.empty()) fmt::output_file(arguments.table_file).print("{}", table);
}

}  // namespace
}  // namespace glung::cad

int main(int argc, char** argv) try {
  using namespace glung;
  cad::Arguments arguments;
  CLI::App app("Scores GLU libraries on trimmed faces of CAD models. Distances are in tolerances.");
  app.add_option("libraries", arguments.libraries, "Paths; by default Mesa's and this build's");
  app.add_option("--faces", arguments.folder, "The folder of MODEL.jsonl files")
      ->envname("GLU_NG_CAD")
      ->required();
  app.add_option("--only", arguments.only, "One MODEL, or one face as MODEL:LINE");
  app.add_option("--by", arguments.method, "One way of sampling")
      ->check(CLI::IsMember({"default", "error"}));
  app.add_option("--timings", arguments.trial.timings, "Tries at timing each face (1)");
  app.add_option("--timeout", arguments.seconds_allowed, "Seconds of CPU time for a face (5)");
  app.add_option("--largest", arguments.trial.most_triangles,
                 "Triangles of a mesh that is still measured (50000)");
  app.add_flag("!--brief", arguments.lists_misses, "Do not list the misses");
  app.add_option("--csv", arguments.table_file, "Write every face's figures to this file");
  app.add_option("--obj", arguments.trial.mesh_file, "Write the last mesh to this file");
  CLI11_PARSE(app, argc, argv);
  if (arguments.libraries.empty()) arguments.libraries = {test::mesa().path, test::ours().path};
  cad::run(arguments);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "glu_cad_benchmark: %s\n", error.what());
  return 2;
}
