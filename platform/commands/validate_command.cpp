#include "platform/commands/commands.h"
#include "platform/host/outputs.h"
#include "platform/studies/validate/publications.h"
#include "platform/views/json_text.h"

namespace isovp {

int validate_command(const ValidateOptions& options) {
    Outputs outputs({});
    OutputFile* json = outputs.open("--json", options.json);
    const std::vector<PublishedFigure> rows = compare_with_publications(options.full);
    outputs.print(publications_text(rows));
    if (json != nullptr) json->write(json_text({{"schema", json_schema}, {"rows", publications_json(rows)}}));
    outputs.commit();
    return 0;
}

}  // namespace isovp
