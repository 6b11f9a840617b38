#include "base/text/markup.hpp"
#include "output/validate/reports.hpp"

#include <algorithm>
#include <map>

namespace modfile {

using namespace formats;

namespace {

/// A finding below `--fail-on` is a passing case with output, so that the report agrees with the
/// exit status.
void write_case(Sink& out, const Finding& finding, bool fails) {
    const std::string place = escape_markup(to_string(finding.place));
    const std::string message = escape_markup(finding.message);
    out.print("    <testcase classname=\"{}\" name=\"{} at {}\">\n", escape_markup(finding.place.file),
              finding.check, place);
    const std::string text = fmt::format("{}: {}: {}", place, to_string(finding.severity),
                                         escape_markup(message_with_help(finding)));
    if (fails) {
        out.print("      <failure type=\"{}\" message=\"{}\">{}</failure>\n", finding.check, message, text);
    } else {
        out.print("      <system-out>{}</system-out>\n", text);
    }
    out.write("    </testcase>\n");
}

} // namespace

void write_junit_report(Invocation& call, const Validation& result) {
    std::map<std::string, std::vector<const Finding*>> by_file;
    for (const std::string& path : result.outcome.checked) {
        by_file.try_emplace(path);
    }
    for (const Finding* finding : shown_findings(call, result)) {
        by_file[finding->place.file].push_back(finding);
    }
    Sink suites;
    std::size_t test_total = 0;
    std::size_t failure_total = 0;
    for (const auto& [path, findings] : by_file) {
        const std::size_t tests = std::max<std::size_t>(1, findings.size());
        const auto failures =
            std::ranges::count_if(findings, [&](const Finding* each) { return result.fails(*each); });
        suites.print("  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\">\n",
                     escape_markup(path), tests, failures);
        if (findings.empty()) {
            suites.print("    <testcase classname=\"{}\" name=\"all checks\"/>\n", escape_markup(path));
        }
        for (const Finding* finding : findings) {
            write_case(suites, *finding, result.fails(*finding));
        }
        suites.write("  </testsuite>\n");
        test_total += tests;
        failure_total += static_cast<std::size_t>(failures);
    }
    call.out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    call.out.print("<testsuites name=\"modfile\" tests=\"{}\" failures=\"{}\" errors=\"0\">\n", test_total,
                   failure_total);
    call.out.write(suites.take());
    call.out.write("</testsuites>\n");
}

} // namespace modfile
