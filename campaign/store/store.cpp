#include "campaign/store/store.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <cstring>

#include "campaign/store/record_text.hpp"
#include "corpus/files.hpp"
#include "corpus/input_error.hpp"

namespace clhunt::campaign {
namespace {

namespace fs = std::filesystem;

constexpr int kFormatVersion = 1;
constexpr int kBusyMilliseconds = 30'000;

constexpr const char* kSchema = R"(
  CREATE TABLE campaign (key TEXT PRIMARY KEY, record TEXT NOT NULL);
  CREATE TABLE targets (key TEXT PRIMARY KEY, record TEXT NOT NULL);
  CREATE TABLE findings (key TEXT PRIMARY KEY, record TEXT NOT NULL);
  CREATE TABLE units (key TEXT PRIMARY KEY, record TEXT NOT NULL);
  CREATE TABLE observations (number INTEGER PRIMARY KEY, target TEXT NOT NULL, record TEXT NOT NULL);
  CREATE INDEX observations_by_target ON observations (target, number);
)";

// Zero for a database that has no tables yet.
int format_version(SQLite::Database& database) {
  const int version = database.execAndGet("PRAGMA user_version").getInt();
  if (version > kFormatVersion) {
    throw InputError(fmt::format("{} has format {}, and this clhunt reads up to {}: upgrade clhunt",
                                 database.getFilename(), version, kFormatVersion));
  }
  return version;
}

template <typename Record>
std::vector<Record> rows_of(SQLite::Statement query) {
  std::vector<Record> records;
  while (query.executeStep())
    records.push_back(parse_record<Record>(query.getColumn(0).getString()));
  return records;
}

template <typename Record>
std::vector<Record> table_of(SQLite::Database& database, const char* table) {
  return rows_of<Record>({database, fmt::format("SELECT record FROM {} ORDER BY rowid", table)});
}

Records records_in(SQLite::Database& database) {
  const SQLite::Transaction one_view(database);
  const std::vector<CampaignRecord> campaign = table_of<CampaignRecord>(database, "campaign");
  Records records{campaign.empty() ? CampaignRecord{} : campaign.front(),
                  table_of<TargetRecord>(database, "targets"),
                  table_of<Finding>(database, "findings")};
  // An id becomes a path, and the folder may be a stranger's.
  for (const Finding& finding : records.findings) {
    if (finding.id.empty() ||
        finding.id.find_first_not_of("0123456789abcdef") != std::string::npos) {
      throw InputError(database.getFilename() + " holds a damaged finding id");
    }
  }
  return records;
}

process::Descriptor lock_folder(const fs::path& folder) {
  corpus::create_folder(folder);
  process::Descriptor lock(::open((folder / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!lock.is_open())
    throw InputError(fmt::format("cannot write to {}: {}; choose another --out", folder.string(),
                                 std::strerror(errno)));
  if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError(folder.string() +
                     " is in use by another clhunt; stop that one, or choose another --out");
  }
  return lock;
}

}  // namespace

Records read_records(const fs::path& folder) try {
  const fs::path file = folder / kDatabaseName;
  if (!fs::is_regular_file(file))
    throw InputError(folder.string() + " holds no campaign; `clhunt fuzz --out DIR` makes one");
  // Writable where it can be, so that the journal of a killed campaign is rolled back.
  SQLite::Database database(file.string(), SQLite::OPEN_READWRITE, kBusyMilliseconds);
  return format_version(database) == 0 ? Records{} : records_in(database);
} catch (const SQLite::Exception& error) {
  throw InputError(
      fmt::format("cannot read {}: {}", (folder / kDatabaseName).string(), error.what()));
}

Store::Store(const fs::path& folder) try
    : lock_(lock_folder(folder)),
      database_(std::make_unique<SQLite::Database>((folder / kDatabaseName).string(),
                                                   SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                                                   kBusyMilliseconds)) {
  if (format_version(*database_) != 0) return;
  atomically([this] {
    database_->exec(kSchema);
    database_->exec(fmt::format("PRAGMA user_version = {}", kFormatVersion));
  });
} catch (const SQLite::Exception& error) {
  throw InputError(
      fmt::format("cannot open {}: {}", (folder / kDatabaseName).string(), error.what()));
}

Store::~Store() = default;

Records Store::records() const { return records_in(*database_); }
std::vector<Unit> Store::units() const { return table_of<Unit>(*database_, "units"); }

std::vector<Observation> Store::observations(const std::string& target) const {
  SQLite::Statement query(*database_,
                          "SELECT record FROM observations WHERE target = ? ORDER BY number");
  query.bind(1, target);
  return rows_of<Observation>(std::move(query));
}

void Store::save(const CampaignRecord& campaign) { put("campaign", "", record_text(campaign)); }
void Store::save(const TargetRecord& target) { put("targets", target.name, record_text(target)); }
void Store::save(const Finding& finding) { put("findings", finding.id, record_text(finding)); }
void Store::save(const Unit& unit) { put("units", std::to_string(unit.id), record_text(unit)); }
void Store::remove(const Finding& finding) { erase("findings", finding.id); }
void Store::remove(const Unit& unit) { erase("units", std::to_string(unit.id)); }

void Store::append(const std::string& target, const std::vector<Observation>& observations) {
  SQLite::Statement insert(*database_, "INSERT INTO observations (target, record) VALUES (?, ?)");
  for (const Observation& observation : observations) {
    SQLite::bind(insert, target, record_text(observation));
    insert.exec();
    insert.reset();
  }
  SQLite::Statement trim(*database_, R"(
      DELETE FROM observations WHERE target = ?1 AND number <=
        (SELECT number FROM observations WHERE target = ?1 ORDER BY number DESC LIMIT 1 OFFSET ?2))");
  SQLite::bind(trim, target, static_cast<int>(Steering::kWindow));
  trim.exec();
}

void Store::atomically(const std::function<void()>& changes) {
  SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
  changes();
  transaction.commit();
}

void Store::put(const char* table, const std::string& key, const std::string& record) {
  SQLite::Statement upsert(
      *database_,
      fmt::format("INSERT INTO {} VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET record = ?2",
                  table));
  SQLite::bind(upsert, key, record);
  upsert.exec();
}

void Store::erase(const char* table, const std::string& key) {
  SQLite::Statement removal(*database_, fmt::format("DELETE FROM {} WHERE key = ?", table));
  removal.bind(1, key);
  removal.exec();
}

}  // namespace clhunt::campaign
