"""The modules of Bible programs: MyBible, MySword, e-Sword and theWord."""
