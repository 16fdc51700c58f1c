#include <fmt/core.h>

#include "tools/compare/report/reports.hpp"
#include "tools/compare/report/wording.hpp"

namespace glung::compare {

std::string text_report(const Results& results) {
  std::string text = aligned(setting_rows(results));
  Rows corrections;
  for (const FamilyResults& family : results.families) {
    for (const Finding& finding : family.findings) {
      text += '\n' + title_of(family, finding) + '\n' + aligned(finding_rows(finding), "  ");
    }
    if (const auto more = findings_left_out(family); !more.empty()) text += '\n' + more + '\n';
    for (const auto& [name, correction] : family.corrections) {
      corrections.push_back({family.name, fmt::format("{:5}  {}", correction.cases, name)});
    }
  }
  if (!corrections.empty()) {
    text += fmt::format("\n{}\n{}", corrections_heading, aligned(corrections, "  "));
  }
  return text + '\n' + aligned(count_rows(results)) + '\n' + conclusion(results) + '\n';
}

}  // namespace glung::compare
