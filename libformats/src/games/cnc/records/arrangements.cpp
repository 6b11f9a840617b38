#include "base/text/text.hpp"
#include "games/cnc/ini/dialect.hpp"
#include "games/cnc/records/section_records.hpp"

#include <fmt/format.h>

#include <unordered_map>
#include <utility>

namespace formats::cnc {
namespace {

using Blocks = std::vector<const ini::Block*>;

void add_repeated_keys(const IniFile& file, const Blocks& blocks, const std::string& record, bool is_list,
                       Arrangements& found) {
    using enum Arrangement::Kind;
    const ini::Document& document = file.document();
    std::unordered_map<std::string_view, std::string_view> values;
    for (const ini::Block* block : blocks) {
        for (const ini::Entry& entry : document.entries(*block)) {
            const std::string_view key = document.text(entry.key);
            const std::string_view value = document.text(entry.value);
            const std::string_view earlier =
                value.empty() || key == "+" ? "" : std::exchange(values[key], value);
            if (earlier.empty()) {
                continue;
            }
            // The numbers of a list differ from version to version, so it goes by its items.
            const std::string name = file.unicode(is_list ? earlier : key);
            found[{record, name}] = {earlier == value ? repeat : fault,
                                     {is_list ? "has the same number as " + file.unicode(value)
                                              : "is also set to " + file.unicode(earlier)}};
        }
    }
}

} // namespace

Arrangements SectionRecords::arrangements() const {
    using enum Arrangement::Kind;
    Arrangements found;
    for (std::size_t record = 0; record < records().size(); ++record) {
        const ini::Document& document = file().document();
        const RecordSection& subject = this->subject(record);
        const Blocks& blocks = this->blocks(record);
        const std::string& key = records()[record].key;
        add_repeated_keys(file(), blocks, key, subject.is_list(), found);
        if (blocks.size() > 1) {
            found[{key, "header"}] = {fault, {fmt::format("is there {} times", blocks.size())}};
        }
        // Ares copies a parent as it stands when it reads the child's header.
        const auto parent = header_parent(document, *blocks.front());
        const auto parents = parent ? blocks_.find(document.text(*parent)) : blocks_.end();
        if (parents != blocks_.end() && parents->second.front() > blocks.front()) {
            found[{key, std::string(parent_field)}] = {fault, {"comes after its child"}};
        }
        if (subject.shape == SectionShape::keys && is_read_in_order(subject.name)) {
            Arrangement& keys = found[{key, "order"}] = {order, {}};
            for (const Assignment& line : written_->by_name.at(subject.name)->assignments) {
                keys.items.push_back(file().unicode(line.key));
            }
        }
    }
    return found;
}

std::string SectionRecords::encoding() const {
    const ini::Document& document = file().document();
    if (document.storage() != ini::Storage::bytes) {
        return "UTF-16";
    }
    return std::string(to_string(file().code_page())) + (document.has_utf8_bom() ? " with a BOM" : "");
}

} // namespace formats::cnc
