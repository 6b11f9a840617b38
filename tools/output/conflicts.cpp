#include "output/conflicts.hpp"
#include "base/json/writer.hpp"
#include "base/text/text.hpp"
#include "base/text/utf8.hpp"
#include <algorithm>

namespace modfile {

using namespace formats;

void write_conflicts_json(Sink& out, const std::vector<Conflict>& conflicts) {
    JsonWriter json(out);
    json.begin_document().key("conflicts").begin_array();
    for (const Conflict& conflict : conflicts) {
        json.begin_object(JsonWriter::Layout::line).key("record").string(conflict.record);
        json.key("field").string_or_null(conflict.field).key("base").string_or_null(conflict.base);
        json.key("ours").string(conflict.ours).key("theirs").string(conflict.theirs);
        json.key("settled").boolean(conflict.is_settled).end_object();
    }
    json.end_array().end_object();
}

void write_conflicts_text(Sink& out, const std::vector<Conflict>& conflicts) {
    constexpr std::size_t longest = 400;
    const bool is_partly_settled = !std::ranges::all_of(conflicts, &Conflict::is_settled);
    for (const Conflict& conflict : conflicts) {
        out.print("conflict: {}{}\n", printable(conflict.name()),
                  conflict.is_settled && is_partly_settled ? " (settled)" : "");
        if (!conflict.base.empty()) {
            out.print("  base:   {}\n", printable(shortened(conflict.base, longest)));
        }
        out.print("  ours:   {}\n  theirs: {}\n", printable(shortened(conflict.ours, longest)),
                  printable(shortened(conflict.theirs, longest)));
    }
}

} // namespace modfile
