#include "tools/compare/report/markup.hpp"
#include "tools/compare/report/reports.hpp"
#include "tools/compare/report/wording.hpp"
#include "tools/compare/text.hpp"

namespace glung::compare {
namespace {

void set_totals(pugi::xml_node node) {
  const std::pair<const char*, const char*> totals[] = {
      {"tests", ".//testcase"},
      {"failures", ".//failure"},
      {"errors", ".//error"},
  };
  for (const auto& [name, query] : totals) {
    node.append_attribute(name) = node.select_nodes(query).size();
  }
}

// A test for each of thousands of cases would swamp a CI page. The first test stands for the whole
// family, under a name that is the same in every run; the findings follow it.
void add_suite(pugi::xml_node suites, const Results& results, const FamilyResults& family) {
  auto suite = add(suites, "testsuite", "", {{"name", family.name}});
  const auto test = [&](const std::string& name) {
    return add(suite, "testcase", "",
               {{"classname", "glu-compare." + family.name}, {"name", name}});
  };
  const auto properties = add(suite, "properties");
  for (const auto& row : setting_rows(results)) {
    add(properties, "property", "", {{"name", row[0]}, {"value", row[1]}});
  }

  const auto whole = test("all cases");
  if (family.faults() > 0) {
    const auto message =
        counted(family.faults(), "finding") + " in " + counted(family.cases(), "case");
    add(whole, "failure", findings_left_out(family), {{"message", message}});
  }
  const Rows counts = count_rows(results);
  add(whole, "system-out", aligned({counts[0], counts[&family - results.families.data() + 1]}));

  for (const auto& [name, correction] : family.corrections) {
    add(test("corrected: " + name), "system-out", counted(correction.cases, "case"));
  }
  for (const auto& [name, choice] : family.choices) {
    add(test("allowed: " + name), "system-out", counted(choice.cases, "case"));
  }
  for (const Finding& finding : family.findings) {
    const auto title = title_of(family, finding);
    add(test(title), finding.kind == Finding::Kind::differs ? "failure" : "error",
        aligned(finding_rows(finding)),
        {{"type", finding.choice.empty() ? name_of(finding.kind) : "allowed"}, {"message", title}});
  }
  if (family.skipped > 0) {
    add(test("cases that need a missing or failing entry point"), "skipped", "",
        {{"message", counted(family.skipped, "case")}});
  }
  set_totals(suite);
  // Jenkins' schema allows this count on a suite, but not on the whole.
  suite.append_attribute("skipped") = suite.select_nodes(".//skipped").size();
}

}  // namespace

std::string junit_report(const Results& results) {
  pugi::xml_document document;
  const auto suites = add(document, "testsuites", "", {{"name", "glu-compare"}});
  for (const FamilyResults& family : results.families) add_suite(suites, results, family);
  set_totals(suites);
  return serialised(document);
}

}  // namespace glung::compare
