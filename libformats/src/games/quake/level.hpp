#pragma once

#include "codecs/quake/document.hpp"
#include "workspace/records.hpp"
#include "workspace/references.hpp"

namespace formats::quake {

/// The registry's name for each FileType.
inline constexpr std::array<std::string_view, 4> format_names{"quake-map", "quake-ent", "quake-bsp",
                                                              "quake-save"};

FileType file_type(const Format& format);

/// A file's entities as records. A save's free slots are left out, and its globals come last.
class Level final : public IndexedFile {
public:
    Level(const Job& job, const Input& input);

    [[nodiscard]] const Document& document() const { return document_; }
    [[nodiscard]] bool is_save() const { return document_.type == FileType::save; }
    [[nodiscard]] CodePage code_page() const { return page_; }
    [[nodiscard]] const std::vector<Record>& records() const { return records_; }
    /// The entity's number in the file; `no_record` for the globals.
    [[nodiscard]] std::size_t slot(std::size_t record) const { return slots_[record]; }
    [[nodiscard]] const Entity& entity(std::size_t record) const;
    /// As bytes; empty when the key is not there.
    [[nodiscard]] std::string_view value(std::size_t record, std::string_view key) const;
    [[nodiscard]] std::string text(std::string_view bytes) const { return decode(bytes, page_); }
    [[nodiscard]] Place place(std::size_t begin, std::size_t end) const;

    /// The owner of a site is a record.
    [[nodiscard]] Place place(const Site& site) const override {
        return place(site.offset, site.offset + site.length);
    }
    [[nodiscard]] std::string record(const Site& site) const override { return records_[site.owner].key; }
    [[nodiscard]] std::string unicode(std::string_view bytes) const override { return text(bytes); }

private:
    [[nodiscard]] Record describe(std::size_t record, bool has_own_name) const;

    Document document_;
    CodePage page_;
    std::optional<LineIndex> lines_;
    std::vector<std::size_t> slots_;
    std::vector<Record> records_;
};

} // namespace formats::quake
