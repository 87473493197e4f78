use serde::de::DeserializeOwned;

use crate::error::json_cause;

/// Reads one record's JSON. An error gives the line within `json`, and the cause with its key.
pub(crate) fn parse<T: DeserializeOwned>(json: &str, what: &str) -> Result<T, (usize, String)> {
    if !json.starts_with('{') {
        return Err((1, format!("{what} must be an object")));
    }
    serde_json::from_str(json).map_err(|error| {
        // Tracking the path is slow, so it is done on a second reading.
        let tracked = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(json));
        let path = tracked.err().map(|error| error.path().to_string()).filter(|path| path != ".");
        let cause = json_cause(&error);
        let path = path.filter(|_| !cause.starts_with("unknown key"));
        (error.line(), path.map_or(cause.clone(), |path| format!("{path}: {cause}")))
    })
}
