#include <formats/ini.hpp>

#include "api/overrides.hpp"
#include "base/text/text.hpp"
#include "games/cnc/edits/file_editor.hpp"
#include "games/cnc/edits/spelling.hpp"
#include "verbs/registry.hpp"
#include "workspace/inputs.hpp"
#include "workspace/transaction.hpp"

#include <unordered_set>

namespace formats {

/// The file between two edits.
struct IniDocument::Version {
    Version(Source source, std::optional<CodePage> page) : file(std::move(source), page), unedited(file) {}

    static std::shared_ptr<const Version> of_text(Source source, std::optional<CodePage> page) {
        auto version = std::make_shared<const Version>(std::move(source), page);
        Notices unheard;
        ini::check_text(version->file.document(), unheard);
        return version;
    }

    /// Keeps the code page, which the new bytes might be taken for another of.
    template <class Edit> [[nodiscard]] std::shared_ptr<const Version> after(Edit edit) const {
        cnc::FileEditor editor = unedited;
        edit(editor);
        return std::make_shared<const Version>(make_source(file.path(), editor.finish()), file.code_page());
    }

    /// As the file would have it. A name that it cannot have becomes one that no line has.
    [[nodiscard]] std::string stored(std::string_view name) const {
        Encoded result = encode(name, file.code_page());
        return result.problem.empty() ? std::move(result.bytes) : "\n";
    }

    /// As `stored`, for text that is to be written at the place.
    [[nodiscard]] std::string writable(cnc::IniPart part, std::string_view text, const Place& place) const {
        if (const std::string problem = cnc::why_unwritable(part, text); !problem.empty()) {
            throw Error(place, problem);
        }
        try {
            return unedited.encoded(trim(text));
        } catch (const Error& error) {
            throw Error(place, error.message());
        }
    }

    [[nodiscard]] const ini::Entry* find(std::string_view section, std::string_view key) const {
        const std::string name = stored(key);
        const ini::Entry* found = nullptr;
        for (const ini::Entry* entry : unedited.entries(stored(section))) {
            if (file.document().text(entry->key) == name && (found == nullptr || entry->value.size > 0)) {
                found = entry;
            }
        }
        return found;
    }

    [[nodiscard]] Place place_of(std::string_view section) const {
        const std::string name = stored(section);
        const auto& blocks = unedited.blocks(name);
        return blocks.empty() ? Place{.file = file.path()} : file.place(blocks.back()->name);
    }

    template <class Items, class NameOf>
    [[nodiscard]] std::vector<std::string> distinct_names(const Items& items, NameOf name_of) const {
        std::vector<std::string> names;
        std::unordered_set<std::string_view> seen;
        for (const auto& item : items) {
            if (const std::string_view name = file.document().text(name_of(item)); seen.insert(name).second) {
                names.push_back(file.unicode(name));
            }
        }
        return names;
    }

    cnc::IniFile file;
    cnc::FileEditor unedited;
};

IniDocument::IniDocument(std::shared_ptr<const Version> version) : version_(std::move(version)) {}

IniDocument IniDocument::open(const std::string& path, const Options& options) {
    Workspace workspace(all_formats(), overrides_of(options));
    const std::string found = find_file(workspace, path).path;
    return IniDocument(Version::of_text(workspace.read(found), workspace.job_for(found).settings.code_page));
}

IniDocument IniDocument::parse(std::string_view bytes, const std::string& name, const Options& options) {
    return IniDocument(
        Version::of_text(make_source(name, std::string(bytes)), overrides_of(options).code_page));
}

std::vector<std::string> IniDocument::sections() const {
    return version_->distinct_names(version_->file.document().blocks(),
                                    [](const ini::Block& block) { return block.name; });
}

bool IniDocument::has_section(std::string_view section) const {
    return !version_->unedited.blocks(version_->stored(section)).empty();
}

std::vector<std::string> IniDocument::keys(std::string_view section) const {
    return version_->distinct_names(version_->unedited.entries(version_->stored(section)),
                                    [](const ini::Entry* entry) { return entry->key; });
}

std::optional<std::string> IniDocument::get(std::string_view section, std::string_view key) const {
    const cnc::IniFile& file = version_->file;
    const ini::Entry* entry = version_->find(section, key);
    return entry != nullptr ? std::optional(file.unicode(file.document().text(entry->value))) : std::nullopt;
}

std::optional<Place> IniDocument::where(std::string_view section, std::string_view key) const {
    const ini::Entry* entry = version_->find(section, key);
    return entry != nullptr ? std::optional(version_->file.place(entry->value)) : std::nullopt;
}

void IniDocument::set(std::string_view section, std::string_view key, std::string_view value) {
    const Version& now = *version_;
    const Place place = where(section, key).value_or(now.place_of(section));
    const std::string header =
        has_section(section) ? now.stored(section) : now.writable(cnc::IniPart::name, section, place);
    const std::string name = now.writable(cnc::IniPart::key, key, place);
    const std::string text = now.writable(cnc::IniPart::value, value, place);
    version_ = now.after([&](cnc::FileEditor& editor) { editor.set(header, name, text); });
}

bool IniDocument::erase(std::string_view section, std::string_view key) {
    const Version& now = *version_;
    if (now.find(section, key) == nullptr) {
        return false;
    }
    version_ =
        now.after([&](cnc::FileEditor& editor) { editor.unset(now.stored(section), now.stored(key)); });
    return true;
}

bool IniDocument::add_section(std::string_view section) {
    if (has_section(section)) {
        return false;
    }
    const std::string header = version_->writable(cnc::IniPart::name, section, version_->place_of(section));
    version_ = version_->after([&](cnc::FileEditor& editor) { editor.add_header(header); });
    return true;
}

bool IniDocument::remove_section(std::string_view section) {
    if (!has_section(section)) {
        return false;
    }
    const std::string header = version_->stored(section);
    version_ = version_->after([&](cnc::FileEditor& editor) { editor.remove_section(header); });
    return true;
}

std::string IniDocument::bytes() const {
    const ini::Document& document = version_->file.document();
    return ini::stored_bytes(document.source().bytes, document.storage());
}

void IniDocument::save(const std::string& path) const {
    Transaction files;
    files.write(path, bytes());
    files.commit();
}

} // namespace formats
