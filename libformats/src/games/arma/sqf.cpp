#include "games/arma/sqf.hpp"

#include "base/report.hpp"
#include "base/text/text.hpp"
#include "games/arma/haunt.hpp"
#include "workspace/transaction.hpp"

#include <fmt/format.h>

#include <map>

namespace formats::arma {
namespace {

void write_call(const Haunt& haunt, const Event& event, Sink& out) {
    out.print("[{}, \"{}\"", haunt.find_skull(event.skull)->id, to_lower(event.mode));
    if (const auto& to = event.position) {
        out.print(", [{}, {}, {}]", (*to)[0], (*to)[1], (*to)[2]);
    }
    out.write("] call FF_horror_fnc_skullCommand;\n");
}

void write_script(const Haunt& haunt, Sink& out) {
    out.write("// Skull commands, written by modfile. Register the skulls, then run this once with execVM.\n"
              "// Times count from then, and positions are ASL.\n"
              "private _start = time;\n");
    double waited = 0;
    for (const Event& event : haunt.events) {
        if (event.action != Action::command) {
            continue;
        }
        if (event.time > waited) {
            out.print("\nwaitUntil {{ time >= _start + {} }};\n", event.time);
            waited = event.time;
        }
        write_call(haunt, event, out);
    }
}

} // namespace

void convert_to_sqf(const ConvertJob& job, const Input& input, const std::string& output,
                    Transaction& files) {
    const Haunt haunt = read_haunt(job.workspace.read(input.path));
    require_sound_events(haunt);
    std::map<std::string_view, std::size_t> counts;
    for (const Event& event : haunt.events) {
        ++counts[event.name()];
    }
    std::vector<std::string> left_out{"the skulls' settings and registration"};
    for (const auto& [name, count] : counts) {
        if (name != "command") {
            left_out.push_back(counted(count, fmt::format("{} event", name)));
        }
    }
    job.notices.add(
        fmt::format("{}: only skullCommand's arguments are documented, so the script leaves out {}",
                    input.path, listed(left_out, "and")));
    files.write(output, [&](Sink& out) { write_script(haunt, out); });
}

} // namespace formats::arma
