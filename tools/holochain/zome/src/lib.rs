//! The zome that harnessd calls in tests/linker/real_holochain.py.
use hdk::prelude::*;

#[derive(Debug, Serialize, Deserialize)]
pub struct Sum {
    numbers: Vec<i64>,
}

#[hdk_extern]
fn add(sum: Sum) -> ExternResult<i64> {
    Ok(sum.numbers.iter().sum())
}

/// Its result is bytes, which JSON lacks.
#[hdk_extern]
fn who(_: ()) -> ExternResult<AgentPubKey> {
    Ok(agent_info()?.agent_initial_pubkey)
}

#[hdk_extern]
fn refuse(reason: String) -> ExternResult<()> {
    Err(wasm_error!(WasmErrorInner::Guest(reason)))
}
