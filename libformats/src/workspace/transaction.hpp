#pragma once

#include "base/io/pending_file.hpp"
#include "base/text/text.hpp"
#include "workspace/replacing.hpp"

#include <memory>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

namespace formats {

/// Files that are written all or not at all. Nothing changes until `commit`.
class Transaction {
public:
    /// Replaces whatever is there, as a program that calls the library expects.
    Transaction() = default;
    /// Applies the rule for replacing files. `is_forced` keeps no backups. With a string, the path `-` goes
    /// there.
    Transaction(Workspace& workspace, WriteAs role, bool is_forced, std::string* standard_output = nullptr);
    Transaction(Transaction&&) = default;
    Transaction& operator=(Transaction&&) = delete;
    ~Transaction();

    /// Throws an Error when the path is already taken, in any letter case, or must not be replaced.
    /// Without a role, it has that of the transaction.
    void write(const std::string& path, const std::function<void(Sink&)>& produce,
               std::optional<WriteAs> role = {});
    void write(const std::string& path, std::string_view bytes, std::optional<WriteAs> role = {});
    [[nodiscard]] bool has(const std::string& path) const;
    /// Takes over the files of another transaction.
    void absorb(Transaction& other);

    /// Returns the paths written. Throws an Error when one has changed since it was read.
    std::vector<std::string> commit();

private:
    struct Entry {
        std::unique_ptr<PendingFile> file;
        FileStamp expected;
        bool wants_backup = false;
    };

    void add(Entry entry);
    void drop_all();
    std::string make_backup(PendingFile& file) const;
    std::vector<std::string> replace_all();

    Workspace* workspace_ = nullptr;
    WriteAs role_ = WriteAs::update;
    bool is_forced_ = false;
    std::string* standard_output_ = nullptr;
    std::string output_;
    std::vector<Entry> files_;
    std::unordered_set<std::string, AnyCase, AnyCase> targets_;
};

} // namespace formats
