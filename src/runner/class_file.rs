//! Parses the class name and the method declarations of a JVM class file.

use std::collections::HashMap;

const ACC_PUBLIC: usize = 0x1;
const ACC_PRIVATE: usize = 0x2;
const ACC_STATIC: usize = 0x8;

/// The declarations of one compiled class.
pub struct ClassFile {
    /// The binary name, as in `com.example.Outer$Inner`.
    pub name: String,
    /// The methods that the class declares, excluding inherited ones.
    pub methods: Vec<Method>,
}

/// A method declaration.
pub struct Method {
    /// The unqualified name, as in `main`.
    pub name: String,
    /// The parameter and return types, as in `([Ljava/lang/String;)V`.
    pub descriptor: String,
    access_flags: usize,
}

impl Method {
    /// Returns whether the method is `private`.
    pub fn is_private(&self) -> bool {
        self.access_flags & ACC_PRIVATE != 0
    }

    /// Returns whether the method is both `public` and `static`.
    pub fn is_public_static(&self) -> bool {
        self.access_flags & (ACC_PUBLIC | ACC_STATIC) == ACC_PUBLIC | ACC_STATIC
    }
}

impl ClassFile {
    /// Parses a class file. Returns `None` if `bytes` is truncated or malformed.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let mut reader = ClassFileReader { remaining_bytes: bytes };
        reader.read_bytes(8)?; // magic, minor_version, major_version
        let pool = reader.read_constant_pool()?;
        reader.read_bytes(2)?; // access_flags
        let name_index = pool.class_name_indices.get(&reader.read_integer(2)?)?;
        let name = pool.strings.get(name_index)?.replace('/', ".");
        reader.read_bytes(2)?; // super_class
        let interface_count = reader.read_integer(2)?;
        reader.read_bytes(2 * interface_count)?;
        reader.read_members(&pool)?; // fields
        Some(Self { name, methods: reader.read_members(&pool)? })
    }
}

/// The `Utf8` and `Class` constants, by index.
#[derive(Default)]
struct ConstantPool {
    strings: HashMap<usize, String>,
    class_name_indices: HashMap<usize, usize>,
}

/// A cursor over the bytes of a class file.
struct ClassFileReader<'a> {
    remaining_bytes: &'a [u8],
}

impl<'a> ClassFileReader<'a> {
    fn read_bytes(&mut self, byte_count: usize) -> Option<&'a [u8]> {
        self.remaining_bytes.split_off(..byte_count)
    }

    /// Reads an unsigned big-endian integer of `byte_count` bytes.
    fn read_integer(&mut self, byte_count: usize) -> Option<usize> {
        let bytes = self.read_bytes(byte_count)?;
        Some(bytes.iter().fold(0, |value, &byte| (value << 8) | usize::from(byte)))
    }

    fn read_constant_pool(&mut self) -> Option<ConstantPool> {
        let mut pool = ConstantPool::default();
        let mut indices = 1..self.read_integer(2)?;
        while let Some(index) = indices.next() {
            match self.read_integer(1)? {
                // Utf8
                1 => {
                    let length = self.read_integer(2)?;
                    let text = String::from_utf8_lossy(self.read_bytes(length)?);
                    pool.strings.insert(index, text.into());
                }
                // Class
                7 => _ = pool.class_name_indices.insert(index, self.read_integer(2)?),
                // String, MethodType, Module, Package
                8 | 16 | 19 | 20 => _ = self.read_bytes(2)?,
                // MethodHandle
                15 => _ = self.read_bytes(3)?,
                // Integer, Float, member references, NameAndType, Dynamic, InvokeDynamic
                3 | 4 | 9..=12 | 17 | 18 => _ = self.read_bytes(4)?,
                // Long and Double, which occupy two indices
                5 | 6 => {
                    self.read_bytes(8)?;
                    indices.next();
                }
                _ => return None,
            }
        }
        Some(pool)
    }

    /// Reads the method table or the field table, which have the same layout.
    fn read_members(&mut self, pool: &ConstantPool) -> Option<Vec<Method>> {
        let mut members = Vec::new();
        for _ in 0..self.read_integer(2)? {
            let access_flags = self.read_integer(2)?;
            let name = pool.strings.get(&self.read_integer(2)?)?.clone();
            let descriptor = pool.strings.get(&self.read_integer(2)?)?.clone();
            for _ in 0..self.read_integer(2)? {
                self.read_bytes(2)?; // attribute_name_index
                let attribute_length = self.read_integer(4)?;
                self.read_bytes(attribute_length)?;
            }
            members.push(Method { name, descriptor, access_flags });
        }
        Some(members)
    }
}
