//! Checks harness's records with Holochain's own types. Each line of input is a JSON `Claim`, and gets a line of output.
use base64::{engine::general_purpose::STANDARD, Engine};
use holochain_keystore::AgentPubKeyExt;
use holochain_types::prelude::*;

type Verdict = Result<(), Box<dyn std::error::Error>>;

#[derive(serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Claim {
    /// As a site in the `linker` dialect serves it.
    Record(Box<Record>),
    /// As `harness note send` publishes it.
    Op { op_data: String, action: ActionHash },
    Dna { seed: String, properties: Vec<u8>, hash: DnaHash },
}

fn need(holds: bool, fault: &str) -> Verdict {
    if holds { Ok(()) } else { Err(fault.into()) }
}

async fn check_action(action: &Action, hash: &ActionHash, signature: &Signature, entry: Option<&Entry>) -> Verdict {
    need(ActionHash::with_data_sync(action) == *hash, "another action hash")?;
    need(entry.is_none_or(|entry| Some(&EntryHash::with_data_sync(entry)) == action.entry_hash()), "another entry hash")?;
    need(action.signer().verify_signature(signature, action).await?, "a false signature")
}

async fn check(line: &str) -> Verdict {
    match serde_json::from_str(line)? {
        Claim::Record(record) => {
            check_action(record.action(), record.action_address(), record.signature(), record.entry().as_option()).await
        }
        Claim::Op { op_data, action } => {
            let bytes = STANDARD.decode(op_data)?;
            let op: DhtOp = holochain_serialized_bytes::decode(&bytes)?;
            need(holochain_serialized_bytes::encode(&op)? == bytes, "Holochain writes this op otherwise")?;
            let op = op.as_chain_op().ok_or("not an op of a chain")?;
            check_action(&op.action(), &action, op.signature(), op.entry().as_option().copied()).await
        }
        Claim::Dna { seed, properties, hash } => {
            let modifiers = DnaModifiers { network_seed: seed, properties: UnsafeBytes::from(properties).into() };
            let dna = DnaDef { name: String::new(), modifiers, integrity_zomes: vec![], coordinator_zomes: vec![] };
            need(DnaHash::with_data_sync(&dna) == hash, "another DNA hash")
        }
    }
}

#[tokio::main]
async fn main() {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        println!("{}", check(&line).await.map_or_else(|fault| fault.to_string(), |()| "ok".into()));
    }
}
