// glu-compare's command line.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <iostream>

#include "tools/compare/commands/commands.hpp"
#include "tools/compare/format/families.hpp"
#include "tools/compare/output_file.hpp"
#include "tools/compare/report/reports.hpp"
#include "tools/compare/system/system.hpp"
#include "tools/compare/text.hpp"

namespace glung::compare {
namespace {

namespace fs = std::filesystem;

enum Status { agree = 0, differ = 1, trouble = 2 };

struct Report {
  const char* option;
  const char* help;
  std::string (*write)(const Results&);
  fs::path file{};
};

struct Arguments {
  CompareOptions compare;
  RunOptions run;
  fs::path recording;
  std::vector<std::string> program;
  std::array<Report, 3> reports = {{
      {"--json", "Write a JSON report", json_report},
      {"--junit", "Write a JUnit XML report", junit_report},
      {"--html", "Write a page with pictures of the differences", html_report},
  }};
};

CLI::Option* add_path(CLI::App& command, const std::string& name, fs::path& path,
                      const std::string& help) {
  const auto named = [](const std::string& text) {
    return text.empty() ? "the name is empty" : "";
  };
  const auto set = [&path](const std::string& text) { path = path_of(text); };
  return command.add_option_function<std::string>(name, set, help)->type_name("FILE")->check(named);
}

CLI::Option* add_recording(CLI::App& command, const std::string& name, fs::path& path,
                           const std::string& help) {
  const auto is_file = [](const std::string& text) {
    return text == "-" ? "a recording cannot be printed; name a file" : "";
  };
  return add_path(command, name, path, help)->check(is_file);
}

// In decimal, where CLI11 would read 010 as eight and -1 as a huge number.
template <class Target>
CLI::Option* add_number(CLI::App& command, const std::string& name, Target& target,
                        const std::string& help, std::uint64_t least = 0,
                        std::uint64_t most = UINT64_MAX) {
  const auto parse = [=, &target](const std::string& text) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || *end != '\0' || number < least || number > most) {
      const auto range = most == UINT64_MAX ? "up" : fmt::format("to {}", most);
      throw CLI::ValidationError(
          name, fmt::format("'{}' is not a whole number from {} {}", text, least, range));
    }
    target = number;
  };
  return command.add_option_function<std::string>(name, parse, help)->type_name("N");
}

void add_limits(CLI::App& command, Limits& limits, std::uint64_t seconds) {
  command.preparse_callback([&limits, seconds](std::size_t) { limits.seconds = seconds; });
  add_number(command, "--timeout", limits.seconds,
             fmt::format("Seconds after which a case counts as hung ({})", seconds), 1, 1'000'000);
  add_number(command, "--memory", limits.mebibytes,
             fmt::format("MiB that each process may take ({})", limits.mebibytes), 64, 1 << 24);
}

void add_comparing(CLI::App& command, Arguments& arguments) {
  CompareOptions& options = arguments.compare;
  std::vector<std::string> names;
  for (const Family& family : families()) names.emplace_back(family.name);
  command
      .add_option("--family", options.families,
                  fmt::format("Only these of {}", fmt::join(names, ", ")))
      ->option_text("NAME,...")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->transform(CLI::IsMember(names, CLI::ignore_case));
  add_number(command, "--case", options.only_case, "Only the case with this number");
  add_number(command, "--ulps,--tolerance", options.ulps,
             "Accept values this many units in the last place apart (0)");
  command.add_flag("--spec", options.by_specification,
                   "Accept what the specification lets vendors choose");
  command.add_flag("--time", options.timed, "Add each family's speed ratio");
  add_number(command, "--show", options.shown,
             fmt::format("Findings to show of each kind and call ({})", options.shown));
  for (Report& report : arguments.reports) {
    add_path(command, report.option, report.file, report.help + std::string("; - prints it"));
  }
}

void add_commands(CLI::App& app, Arguments& arguments) {
  CompareOptions& options = arguments.compare;
  CLI::App& run = *app.add_subcommand("run", "Compare two libraries on the built-in cases");
  add_path(run, "REFERENCE", arguments.run.reference, "The GLU that is taken as right")->required();
  add_path(run, "CANDIDATE", options.candidate, "The GLU to check; optional with --save");
  add_number(run, "--seed", arguments.run.seed, "Picks other cases (1)");
  add_number(run, "--cases", arguments.run.cases, "Cases in each family", 1, 1'000'000'000);
  add_recording(run, "-o,--save", arguments.run.baseline,
                "Save the reference's results for replay");
  add_comparing(run, arguments);
  run.get_option("--case")->excludes("--cases");
  add_limits(run, options.limits, 10);

  CLI::App& record = *app.add_subcommand("record", "Record the GLU calls of a program");
  add_recording(record, "-o,--output", arguments.recording, "The recording to write")->required();
  record.footer("The program follows the options: glu-compare record -o FILE -- PROGRAM [ARGS...]");
  add_limits(record, options.limits, 60);

  CLI::App& replay = *app.add_subcommand("replay", "Check a library against a recording");
  add_path(replay, "FILE", arguments.recording, "From record, or from run --save")->required();
  add_path(replay, "CANDIDATE", options.candidate, "The GLU to check")->required();
  add_comparing(replay, arguments);
  add_limits(replay, options.limits, 60);
}

// A file that cannot be written does not cost the user the other reports.
Status report(const Results& results, const Arguments& arguments) {
  Status status = results.faults() == 0 ? agree : differ;
  std::string printed = text_report(results);
  for (const Report& wanted : arguments.reports) {
    if (wanted.file == "-") {
      printed = wanted.write(results);
    } else if (!wanted.file.empty()) {
      try {
        OutputFile file(wanted.file);
        file.stream() << wanted.write(results);
        file.commit();
      } catch (const std::runtime_error& error) {
        say(error.what());
        status = trouble;
      }
    }
  }
  if (!(std::cout << printed << std::flush)) throw std::runtime_error("cannot print the report");
  return status;
}

Status execute_record(const Arguments& arguments) {
  if (arguments.program.empty()) throw std::runtime_error("name the program to record, after --");
  check_outputs({arguments.recording}, {arguments.program.begin(), arguments.program.end()});
  record(arguments.recording, arguments.program, arguments.compare.limits);
  return agree;
}

Status execute_comparison(const CLI::App& command, Arguments& arguments) {
  CompareOptions& options = arguments.compare;
  const auto& [json, junit, html] = arguments.reports;
  if (options.candidate.empty() && arguments.run.baseline.empty()) {
    throw std::runtime_error("name a CANDIDATE to compare, or a file to --save the results in");
  }
  for (Report& wanted : arguments.reports) {
    // The shell may have made this very file our standard output.
    if (std::error_code unknown; equivalent(wanted.file, "/dev/stdout", unknown)) wanted.file = "-";
    if (options.candidate.empty() && !wanted.file.empty()) {
      say(fmt::format("without a CANDIDATE there is no {} report", wanted.option));
    }
  }
  check_outputs({json.file, junit.file, html.file, arguments.run.baseline},
                {arguments.run.reference, options.candidate, arguments.recording});
  options.figures = !html.file.empty();
  for (const char* name : {"--ulps", "--timeout", "--memory"}) {
    for (const std::string& value : command.get_option(name)->results()) {
      options.repeated_options.insert(options.repeated_options.end(), {name, value});
    }
  }
  const std::optional<Results> results = command.get_name() == "replay"
                                             ? replay(arguments.recording, options)
                                             : run(arguments.run, options);
  return results ? report(*results, arguments) : agree;
}

Status run_tool(const std::vector<std::string>& words) {
  CLI::App app("Checks whether one GLU library gives the results of another.", "glu-compare");
  app.footer("Exit status: 0 if they agree, 1 if they differ, 2 for a usage or loading error.");
  app.set_version_flag("--version", "glu-compare (glu-ng) " GLU_NG_VERSION);
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);
  Arguments arguments;
  arguments.compare.tool = words[0];
  add_commands(app, arguments);

  // What follows `record ... --` is the program's. CLI11 would take [a,b] there for a list.
  const bool records = words.size() > 1 && words[1] == "record";
  if (records) check_can_record();
  const auto own_end = records ? std::ranges::find(words, "--") : words.end();
  try {
    // CLI11 takes them from the back, and without the first.
    app.parse(std::vector(std::reverse_iterator(own_end), words.rend() - 1));
  } catch (const CLI::Success& help) {
    app.exit(help);
    return agree;
  } catch (const CLI::ParseError& error) {
    throw std::runtime_error(fmt::format("{}; {}", error.what(),
                                         records ? "use record -o FILE -- PROGRAM" : "see --help"));
  }
  if (own_end != words.end()) arguments.program.assign(own_end + 1, words.end());
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return trouble;
  }
  const CLI::App& command = *app.get_subcommands()[0];
  return command.get_name() == "record" ? execute_record(arguments)
                                        : execute_comparison(command, arguments);
}

}  // namespace
}  // namespace glung::compare

int main(int argc, char** argv) {
  using namespace glung::compare;
  try {
    return run_tool(start_up(argc, argv));
  } catch (const std::bad_alloc&) {
    say("out of memory; a larger --memory allows more");
  } catch (const std::exception& error) {
    say(error.what());
  }
  return trouble;
}
